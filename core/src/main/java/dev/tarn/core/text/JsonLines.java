package dev.tarn.core.text;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One object a row. Finite numbers and booleans are native, and every other value is its text as a string. */
public final class JsonLines implements RowText {
    private final List<Type> types;
    private final List<String> keys = new ArrayList<>();
    private final ZoneId zone;

    public JsonLines(List<Column> columns, ZoneId zone) {
        this.types = Column.types(columns);
        this.zone = zone;
        for (String name : Names.distinct(Column.names(columns))) {
            StringBuilder key = new StringBuilder(keys.isEmpty() ? "" : ",");
            appendString(name, key);
            keys.add(key.append(':').toString());
        }
    }

    @Override
    public void appendRow(IntFunction<@Nullable Object> row, StringBuilder out) {
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
            appendValue(types.get(i), row.apply(i), out.append(keys.get(i)));
        }
        out.append("}\n");
    }

    private void appendValue(Type type, @Nullable Object value, StringBuilder out) {
        if (value == null) {
            out.append("null");
            return;
        }
        String text = ValueText.format(type, value, zone);
        boolean isNative = value instanceof Double number
                ? Double.isFinite(number)
                : type.isNumeric() || type.kind() == Kind.BOOLEAN;
        if (isNative) {
            out.append(text);
        } else {
            appendString(text, out);
        }
    }

    /** Escapes all control characters, not only those that JSON forbids, so the result is safe on a terminal. */
    private static void appendString(String text, StringBuilder out) {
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
