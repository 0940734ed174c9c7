package dev.tarn.core.text;

import dev.tarn.core.nested.NestedValues;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Single values as JSON. Finite numbers and booleans are native, arrays are arrays, structs and maps are objects, and
 * every other value is its text as a string.
 */
public final class JsonText {
    private JsonText() {}

    public static String of(Type type, @Nullable Object value, ZoneId zone) {
        StringBuilder out = new StringBuilder();
        append(type, value, zone, out);
        return out.toString();
    }

    static void append(Type type, @Nullable Object value, ZoneId zone, StringBuilder out) {
        if (value == null) {
            out.append("null");
        } else if (type.isNested()) {
            appendItems(type, NestedValues.unpack(type, value), zone, out);
        } else if (isNative(type, value)) {
            out.append(ValueText.format(type, value, zone));
        } else {
            appendString(ValueText.format(type, value, zone), out);
        }
    }

    private static boolean isNative(Type type, Object value) {
        return value instanceof Double number
                ? Double.isFinite(number)
                : type.isNumeric() || type.kind() == Kind.BOOLEAN;
    }

    private static void appendItems(Type type, List<@Nullable Object> items, ZoneId zone, StringBuilder out) {
        out.append(type.kind() == Kind.ARRAY ? '[' : '{');
        int step = type.kind() == Kind.MAP ? 2 : 1;
        for (int i = step - 1; i < items.size(); i += step) {
            out.append(i < step ? "" : ",");
            if (type.kind() != Kind.ARRAY) {
                String name = type.kind() == Kind.STRUCT
                        ? type.children().get(i).name()
                        : ValueText.format(type.itemType(0), Objects.requireNonNull(items.get(i - 1)), zone);
                appendString(name, out);
                out.append(':');
            }
            append(type.itemType(i), items.get(i), zone, out);
        }
        out.append(type.kind() == Kind.ARRAY ? ']' : '}');
    }

    /** Escapes all control characters, not only those that JSON forbids, so the result is safe on a terminal. */
    static void appendString(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> out.append('\\').append(c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        out.append('"');
    }
}
