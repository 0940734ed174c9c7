package dev.tarn.spark.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.text.JsonText;
import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.json.SerdeRules;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object as a SerDe reads it: with the declared names for its keys, without the members that are not wanted, and
 * with each value of its column's type or null. Spark's parser alone matches keys in one case only, and reads no number
 * from a string. What is wrong with the object is noted and not thrown, since Spark would catch it.
 */
final class DeclaredTokens extends ValueTokens {
    private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

    /** A column or a part of one, and how its keys are found or its text is read. */
    record Place(
            String path,
            Type type,
            List<Place> children,
            @Nullable ToIntFunction<String> positions,
            Scalars.@Nullable Reader reader) {

        static Place of(String path, Type type, SerdeRules rules, ZoneId zone, Scalars scalars) {
            boolean isStruct = type.kind() == Kind.STRUCT;
            List<Place> children = type.children().stream()
                    .map(child -> of(
                            !isStruct ? path + "[]" : path.isEmpty() ? child.name() : path + "." + child.name(),
                            child.type(),
                            rules,
                            zone,
                            scalars))
                    .toList();
            boolean isParsed = !type.isNested() && type.kind() != Kind.VARCHAR;
            return new Place(
                    path,
                    type,
                    children,
                    isStruct ? rules.positions(type.children()) : null,
                    isParsed ? scalars.reader(type, rules.parser(type, zone)) : null);
        }
    }

    /** An array or an object that has begun. */
    private static final class Open {
        final Place place;
        final Set<String> keys = new HashSet<>();

        /** Whether it is an array that the text lacks, around one value. */
        boolean implied;

        /** That of the next value, if its first token is the current one already. */
        @Nullable
        Place waiting;

        Open(Place place) {
            this.place = place;
        }
    }

    private final SerdeRules rules;
    private final Place root;
    private final Deque<Open> open = new ArrayDeque<>();
    private @Nullable IOException broken;
    private @Nullable String repeatedKey;
    private @Nullable String misfit;

    /** The parser stands at the object's first token. */
    DeclaredTokens(JsonParser json, Place root, SerdeRules rules) {
        super(json);
        this.root = root;
        this.rules = rules;
    }

    void checkSyntax() throws IOException {
        if (broken != null) {
            throw broken;
        }
    }

    @Nullable
    String repeatedKey() {
        return repeatedKey;
    }

    /** What is wrong with a value that became null. */
    @Nullable
    String misfit() {
        return misfit;
    }

    @Override
    @Nullable
    JsonToken advance() {
        try {
            return broken != null ? null : open.isEmpty() ? value(root) : within(open.element());
        } catch (IOException e) {
            broken = e;
            return null;
        }
    }

    private JsonToken within(Open container) throws IOException {
        Place waiting = container.waiting;
        if (waiting != null) {
            container.waiting = null;
            return value(waiting);
        }
        while (true) {
            JsonToken token = container.implied ? JsonToken.END_ARRAY : delegate.nextToken();
            if (token.isStructEnd()) {
                open.pop();
                return token;
            }
            if (token != JsonToken.FIELD_NAME) {
                return value(container.place.children.get(0));
            }
            String key = delegate.currentName();
            delegate.nextToken();
            if (admit(container, key)) {
                return token;
            }
            delegate.skipChildren();
        }
    }

    /** Of two keys that name one thing, the first counts. */
    private boolean admit(Open container, String key) {
        Place place = container.place;
        int child = place.positions == null ? 1 : place.positions.applyAsInt(key);
        if (child < 0) {
            return false;
        }
        String name = place.positions == null
                ? asData(key)
                : place.type.children().get(child).name();
        if (!container.keys.add(name)) {
            repeatedKey = key;
            return false;
        }
        setName(name);
        container.waiting = place.children.get(child);
        return true;
    }

    private JsonToken value(Place place) throws IOException {
        JsonToken token = delegate.currentToken();
        Type type = place.type;
        if (token == JsonToken.VALUE_NULL) {
            return token;
        }
        if (type.kind() == Kind.VARCHAR) {
            return present(token.isScalarValue() ? wellFormed(delegate.getText()) : compact());
        }
        if (type.isNested() && token == (type.kind() == Kind.ARRAY ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            open.push(new Open(place));
            return token;
        }
        String text = token.isScalarValue() ? delegate.getText() : null;
        if ("".equals(text) && (type.isNested() || type.layout() != Layout.BYTES)) {
            return JsonToken.VALUE_NULL;
        }
        if (type.kind() == Kind.ARRAY && rules.wrapsInArrays()) {
            Open around = new Open(place);
            around.implied = true;
            around.waiting = place.children.get(0);
            open.push(around);
            return JsonToken.START_ARRAY;
        }
        Object parsed = text == null || place.reader == null ? null : place.reader.read(text.getBytes(UTF_8));
        if (parsed != null) {
            return present(parsed);
        }
        misfit = Fields.misfit(place.path, text == null ? "an array or an object" : Excerpts.of(text), type);
        delegate.skipChildren();
        return JsonToken.VALUE_NULL;
    }

    /** The current array or object as JSON with no white space. */
    private String compact() throws IOException {
        TextBuffer text = new TextBuffer();
        int depth = 0;
        boolean afterValue = false;
        for (JsonToken token = delegate.currentToken(); ; token = requireNonNull(delegate.nextToken())) {
            if (afterValue && !token.isStructEnd()) {
                text.append(',');
            }
            switch (token) {
                case FIELD_NAME -> {
                    JsonText.appendString(asData(delegate.currentName()), text);
                    text.append(':');
                }
                case VALUE_STRING -> JsonText.appendString(wellFormed(delegate.getText()), text);
                default -> text.append(delegate.getText());
            }
            afterValue = token.isScalarValue() || token.isStructEnd();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return text.toString();
            }
        }
    }

    private String asData(String key) {
        return wellFormed(rules.lowersKeys() ? key.toLowerCase(Locale.ROOT) : key);
    }

    private static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return HALF_A_PAIR.matcher(text).replaceAll("\uFFFD");
            }
        }
        return text;
    }
}
