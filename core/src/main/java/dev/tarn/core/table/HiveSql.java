package dev.tarn.core.table;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes the parts of a definition in Hive's lexicon, so that each parses back as it was, whatever it holds. */
public final class HiveSql {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private HiveSql() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String string(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\'', '\\' -> quoted.append('\\').append(c);
                case '\t' -> quoted.append("\\t");
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                default ->
                    quoted.append(
                            Character.isISOControl(c)
                                    ? String.format(Locale.ROOT, "\\%03o", (int) c)
                                    : String.valueOf(c));
            }
        }
        return quoted.append('\'').toString();
    }

    /** Each property as {@code 'key' = 'value'}. */
    public static List<String> assignments(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> string(property.getKey()) + " = " + string(property.getValue()))
                .toList();
    }

    public static String type(Type type) {
        return switch (type.kind()) {
            case VARCHAR -> "string";
            case INTEGER -> "int";
            case REAL -> "float";
            case ARRAY, MAP ->
                type.children().stream()
                        .map(child -> type(child.type()))
                        .collect(joining(",", type.kind() == Kind.ARRAY ? "array<" : "map<", ">"));
            case STRUCT ->
                type.children().stream()
                        .map(field -> nameIfNeeded(field.name()) + ":" + type(field.type()))
                        .collect(joining(",", "struct<", ">"));
            default -> type.toString().toLowerCase(Locale.ROOT);
        };
    }

    /** For a place where no word is reserved. */
    public static String nameIfNeeded(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : name(name);
    }
}
