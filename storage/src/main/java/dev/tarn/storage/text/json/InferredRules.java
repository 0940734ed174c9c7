package dev.tarn.storage.text.json;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.text.Names;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.infer.Evidence;
import dev.tarn.storage.text.infer.Misfits;
import dev.tarn.storage.text.infer.Reading;
import dev.tarn.storage.text.infer.Reading.Style;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The type that inference gives one place of the records, and rules that refuse any value which would have changed it. */
final class InferredRules implements JsonRules {
    private final JsonShape shape;
    private final Style style;
    private final Type type;
    private final @Nullable InferredRules item;
    private final Map<String, String> namesByKey = new HashMap<>();
    private final Map<String, InferredRules> fieldsByName = new LinkedHashMap<>();

    InferredRules(JsonShape shape, Style style) {
        this.shape = shape;
        this.style = style;
        boolean isArray = shape.plainKinds() == JsonKinds.ARRAY;
        boolean isMap = shape.plainKinds() == JsonKinds.OBJECT && !shape.isStruct();
        this.item = isArray || isMap ? new InferredRules(shape.item(), style) : null;
        if (item != null) {
            this.type = isArray ? Type.array(item.type) : Type.map(Type.VARCHAR, item.type);
        } else if (shape.isStruct()) {
            this.type = Type.struct(nameFields());
        } else {
            Evidence evidence = shape.evidence();
            this.type = evidence != null
                    ? evidence.type()
                    : shape.plainKinds() == JsonKinds.BOOLEAN ? Type.BOOLEAN : Type.VARCHAR;
        }
    }

    Type type() {
        return type;
    }

    /** Says where a type or a name is not what a look at the file would suggest. The path is empty for the records. */
    void explain(String path, Consumer<String> warnings) {
        String column = "The column " + Excerpts.of(path.isEmpty() ? JsonSniffer.ONLY_COLUMN : path);
        if (shape.isMixed()) {
            warnings.accept(column + " is text, because it holds " + JsonKinds.describe(shape.plainKinds())
                    + "; the option columns declares a type");
        } else if (shape.plainKinds() == JsonKinds.NUMBER && type.kind() == Kind.VARCHAR) {
            warnings.accept(column + " is text, because no type holds all of its numbers exactly; the option columns "
                    + "declares a type");
        }
        String text = shape.plainText();
        String date = text == null || shape.isMixed() ? null : Misfits.explainDate(text);
        if (date != null) {
            warnings.accept(column + " " + date);
        }
        if (item != null) {
            item.explain((path.isEmpty() ? JsonSniffer.ONLY_COLUMN : path) + "[]", warnings);
        }
        String prefix = path.isEmpty() ? "" : path + ".";
        namesByKey.forEach((key, name) -> {
            if (!key.equals(name)) {
                warnings.accept("The key " + Excerpts.of(key) + " is read as " + Excerpts.of(prefix + name)
                        + ", because a name cannot be empty or differ from another only in case");
            }
        });
        fieldsByName.forEach((name, field) -> field.explain(prefix + name, warnings));
    }

    @Override
    public JsonRules item() {
        return requireNonNull(item);
    }

    /** A query may name a column that is only in files which it does not read, and which were not examined. */
    @Override
    public JsonRules field(String name) {
        InferredRules field = fieldsByName.get(name);
        return field != null ? field : new GivenRules(style);
    }

    @Override
    public ToIntFunction<String> positions(List<Column> wanted) {
        Map<String, Integer> byName = new HashMap<>();
        IntStream.range(0, wanted.size()).forEach(i -> byName.put(wanted.get(i).name(), i));
        return key -> {
            String name = namesByKey.get(key);
            return name != null ? byName.getOrDefault(name, SKIPPED) : UNFORESEEN;
        };
    }

    @Override
    public ValueParser parser(Type wanted, ZoneId zone) {
        Evidence evidence = shape.evidence();
        if (evidence == null) {
            return ValueParser.of(wanted, zone);
        }
        Reading reading = requireNonNull(evidence.reading());
        Style settled = style.with('.', evidence.order());
        boolean isNumber = wanted.isNumeric();
        return (address, length, target, row) ->
                (isNumber || shape.mayBeTime(address, length)) && reading.parse(address, length, settled, target, row);
    }

    @Override
    public int kinds() {
        int kinds = shape.plainKinds();
        boolean takesNotFinite = (kinds & JsonKinds.STRING) != 0 || kinds == JsonKinds.NUMBER;
        return shape.isOpaque() ? JsonKinds.ANY : takesNotFinite ? kinds | JsonKinds.NOT_FINITE : kinds;
    }

    private List<Column> nameFields() {
        List<Map.Entry<String, JsonShape>> fields = shape.fields();
        List<String> names = Names.distinct(IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).getKey().isEmpty()
                        ? "column" + i
                        : fields.get(i).getKey())
                .toList());
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            InferredRules field = new InferredRules(fields.get(i).getValue(), style);
            namesByKey.put(fields.get(i).getKey(), names.get(i));
            fieldsByName.put(names.get(i), field);
            columns.add(new Column(names.get(i), field.type));
        }
        return columns;
    }
}
