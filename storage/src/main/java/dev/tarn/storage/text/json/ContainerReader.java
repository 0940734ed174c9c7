package dev.tarn.storage.text.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an array, a map or a struct straight into its packed form. */
abstract class ContainerReader extends ValueReader {
    private final JsonToken opening;
    private final boolean isDeclared;

    private ContainerReader(String path, Type type, JsonRules rules, Tools tools) {
        super(path, type, rules, tools);
        this.opening = type.kind() == Kind.ARRAY ? JsonToken.START_ARRAY : JsonToken.START_OBJECT;
        this.isDeclared = rules.kinds() == JsonKinds.ANY;
    }

    @Override
    final void read(FlatVector target, int row) throws IOException {
        if (begin()) {
            packer.finish(target, row);
        } else {
            target.setNull(row);
        }
    }

    @Override
    final void pack() throws IOException {
        if (begin()) {
            packer.end();
        } else {
            packer.addNull();
        }
    }

    /** Begins the value, which the current token opens, and adds its items. */
    abstract void packItems() throws IOException;

    /** The same for a value of another kind. False if that cannot stand for one of this. */
    boolean packOther() throws IOException {
        return false;
    }

    /** False for NULL. Where the type is declared, the empty string is NULL too. */
    private boolean begin() throws IOException {
        JsonToken token = json.token();
        if (token == opening) {
            packItems();
            return true;
        }
        if (token == JsonToken.VALUE_NULL) {
            return false;
        }
        if (isDeclared && token == JsonToken.VALUE_STRING) {
            json.loadText();
            if (json.textLength() == 0) {
                return false;
            }
        }
        if (packOther()) {
            return true;
        }
        flaws.misfit(path, type);
        return false;
    }

    static final class Array extends ContainerReader {
        private final ValueReader elements;
        private final boolean wrapsOthers;

        Array(String path, Type type, JsonRules rules, Tools tools) {
            super(path, type, rules, tools);
            this.elements = ValueReader.of(path + "[]", type.itemType(0), rules.item(), tools);
            this.wrapsOthers = rules.wrapsInArrays();
        }

        @Override
        void packItems() throws IOException {
            packer.begin();
            while (json.next() != JsonToken.END_ARRAY) {
                elements.pack();
            }
        }

        @Override
        boolean packOther() throws IOException {
            if (wrapsOthers) {
                packer.begin();
                elements.pack();
            }
            return wrapsOthers;
        }
    }

    static final class Struct extends ContainerReader {
        private final Members members;
        private final ValueReader[] fields;

        Struct(String path, Type type, JsonRules rules, Tools tools) {
            super(path, type, rules, tools);
            this.members = new Members(type.children(), rules, json, flaws);
            this.fields = type.children().stream()
                    .map(field ->
                            ValueReader.of(path + "." + field.name(), field.type(), rules.field(field.name()), tools))
                    .toArray(ValueReader[]::new);
        }

        @Override
        void packItems() throws IOException {
            packer.beginNulls(fields.length);
            members.begin();
            for (int field = members.next(); field != Members.END; field = members.next()) {
                packer.seek(field);
                fields[field].pack();
            }
        }
    }

    static final class Entries extends ContainerReader {
        private static final int FEW_KEYS = 64;

        private final boolean lowersKeys;
        private final @Nullable ValueParser keyParser;
        private final FlatVector key;
        private final ValueReader values;
        /** The keys of the current map, each with its spelling. */
        private Map<Object, String> seen = new HashMap<>();

        Entries(String path, Type type, JsonRules rules, Tools tools) {
            super(path, type, rules, tools);
            Type keyType = type.itemType(0);
            if (keyType.isNested()) {
                throw TarnException.notSupported("a map with nested keys in JSON (column " + path + ")");
            }
            boolean isText = keyType.kind() == Kind.VARCHAR;
            this.lowersKeys = isText && rules.lowersKeys();
            this.keyParser = isText ? null : rules.parser(keyType, tools.zone());
            this.key = new FlatVector(keyType, tools.arena());
            this.values = ValueReader.of(path + "[]", type.itemType(1), rules.item(), tools);
        }

        @Override
        void packItems() throws IOException {
            // Clearing takes as long as the table has ever been.
            seen = seen.size() > FEW_KEYS ? new HashMap<>() : seen;
            seen.clear();
            packer.begin();
            while (json.next() != JsonToken.END_OBJECT) {
                String name = json.key();
                json.next();
                if (loadKey(name)) {
                    packer.add(key, 0);
                    values.pack();
                } else {
                    json.skip();
                }
            }
        }

        private boolean loadKey(String name) throws IOException {
            String text = lowersKeys ? name.toLowerCase(Locale.ROOT) : name;
            json.load(text);
            key.reset(1);
            if (keyParser == null) {
                key.setView(0, json.textAddress(), json.textLength());
            } else if (!keyParser.parse(json.textAddress(), json.textLength(), key, 0)) {
                flaws.misfitText(path, key.type(), null);
                return false;
            }
            String earlier = seen.putIfAbsent(keyParser == null ? text : requireNonNull(key.get(0)), name);
            if (earlier != null) {
                flaws.repeat(earlier, name);
            }
            return earlier == null;
        }
    }
}
