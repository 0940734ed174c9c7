package dev.tarn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.nested.Packed;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Values as JSON. Finite numbers and booleans are native, arrays are arrays, structs and maps are objects, and every
 * other value is its text as a string.
 */
public final class JsonText {
    static final byte[] NULL = "null".getBytes(UTF_8);

    /** What may need an escape. U+0080 to U+009F start with the byte C2. */
    private static final boolean[] SPECIAL = TextBuffer.byteSet("\"\\\177\302");

    static {
        Arrays.fill(SPECIAL, 0, ' ', true);
    }

    private final ZoneId zone;
    private final UnaryOperator<String> fieldKeys;
    private final @Nullable Consumer<String> mapKeyCheck;

    public JsonText(ZoneId zone) {
        this(zone, UnaryOperator.identity(), null);
    }

    /**
     * For a table, whose SerDe has rules about keys.
     *
     * @param fieldKeys the key for the name of a column or a field
     * @param mapKeyCheck is shown each key of a map of strings, and may refuse it
     */
    public JsonText(ZoneId zone, UnaryOperator<String> fieldKeys, @Nullable Consumer<String> mapKeyCheck) {
        this.zone = zone;
        this.fieldKeys = fieldKeys;
        this.mapKeyCheck = mapKeyCheck;
    }

    /** A single value. Not for inner loops. */
    public static String of(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return "null";
        }
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            FlatVector slot = new FlatVector(type, arena).reset(1);
            slot.set(0, value);
            TextBuffer out = new TextBuffer();
            new JsonText(zone).printer(type).print(slot, 0, out);
            return out.toString();
        }
    }

    /** Escapes all control characters, not only those that JSON forbids, so the result is safe on a terminal. */
    public static void appendString(String text, TextBuffer out) {
        int start = out.append('"').length();
        closeString(start, out.append(text));
    }

    public static void appendString(long address, int length, TextBuffer out) {
        int start = out.append('"').length();
        closeString(start, out.append(address, length));
    }

    /** For one thread. */
    public ValuePrinter printer(Type type) {
        if (type.isNested()) {
            return new Container(type);
        }
        ValuePrinter plain = new TypedPrinter(type, zone);
        ValuePrinter quoted = quoted(plain);
        if (type.isFloating()) {
            return (low, high, out) ->
                    (Double.isFinite(Double.longBitsToDouble(low)) ? plain : quoted).print(low, high, out);
        }
        return type.isNumeric() || type.kind() == Kind.BOOLEAN || type.equals(Type.JSON) ? plain : quoted;
    }

    /** What comes before the value of each member. */
    byte[][] keys(List<String> names) {
        byte[][] keys = new byte[names.size()][];
        TextBuffer key = new TextBuffer();
        for (int i = 0; i < keys.length; i++) {
            appendString(fieldKeys.apply(names.get(i)), key.append(i > 0 ? "," : ""));
            keys[i] = key.append(':').take(0);
        }
        return keys;
    }

    private static ValuePrinter quoted(ValuePrinter plain) {
        return (low, high, out) -> {
            int start = out.append('"').length();
            plain.print(low, high, out);
            closeString(start, out);
        };
    }

    private static void closeString(int start, TextBuffer out) {
        if (out.hasAny(start, SPECIAL)) {
            byte[] text = out.take(start);
            for (int i = 0; i < text.length; i++) {
                if (text[i] == (byte) 0xC2 && i + 1 < text.length && text[i + 1] < (byte) 0xA0) {
                    appendEscape(text[++i] & 0xFF, out);
                } else if (text[i] >= 0 && SPECIAL[text[i]]) {
                    appendEscape(text[i], out);
                } else {
                    out.append(text[i]);
                }
            }
        }
        out.append('"');
    }

    private static void appendEscape(int character, TextBuffer out) {
        out.append('\\');
        switch (character) {
            case '"', '\\' -> out.append(character);
            case '\n' -> out.append('n');
            case '\r' -> out.append('r');
            case '\t' -> out.append('t');
            default -> out.append('u').append(HexFormat.of().toHexDigits((char) character));
        }
    }

    private final class Container implements ValuePrinter {
        private final Kind kind;
        private final Packed value = new Packed();
        private final ValuePrinter[] printers;
        private final Layout[] layouts;
        private final byte[][] keys;

        Container(Type type) {
            List<Type> types = Column.types(type.children());
            this.kind = type.kind();
            this.printers = types.stream().map(JsonText.this::printer).toArray(ValuePrinter[]::new);
            this.layouts = types.stream().map(Type::layout).toArray(Layout[]::new);
            this.keys = kind == Kind.STRUCT ? keys(Column.names(type.children())) : new byte[0][];
            if (kind == Kind.MAP) {
                printers[0] = mapKeys(types.get(0));
            }
        }

        @Override
        public void print(long address, long length, TextBuffer out) {
            value.open(address, (int) length);
            out.append(kind == Kind.ARRAY ? '[' : '{');
            for (int item = 0; item < value.count(); item++) {
                int child = item % printers.length;
                if (kind == Kind.STRUCT) {
                    out.append(keys[child]);
                } else if (item > 0) {
                    out.append(child == 0 ? ',' : ':');
                }
                if (value.isNull(item)) {
                    out.append(NULL);
                } else {
                    printers[child].print(value, item, layouts[child], out);
                }
            }
            out.append(kind == Kind.ARRAY ? ']' : '}');
        }

        private ValuePrinter mapKeys(Type type) {
            ValuePrinter plain = ValuePrinter.of(type, zone);
            Consumer<String> check = mapKeyCheck;
            if (check == null || type.kind() != Kind.VARCHAR) {
                return quoted(plain);
            }
            return quoted((low, high, out) -> {
                int start = out.length();
                plain.print(low, high, out);
                check.accept(out.substring(start));
            });
        }
    }
}
