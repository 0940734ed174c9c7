package dev.tarn.storage.text.hive;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.TextProperties;
import dev.tarn.storage.text.field.FieldText;
import java.util.List;
import java.util.Map;

/**
 * The characters of Hive text.
 *
 * @param separators one for each level: of fields, of a collection's items, of a map's keys, and of what lies deeper
 * @param escapesLineEnds whether the escape before {@code n} or {@code r} stands for a line end
 * @param lastTakesRest whether the last column runs to the end of the line
 */
public record HiveDialect(
        String separators, int escape, String nullText, boolean escapesLineEnds, boolean lastTakesRest) {
    private static final String DELIMITER = "field.delim";
    private static final String ESCAPE = "escape.delim";
    /** The control characters that Hive takes for deeper levels: all but tab, the line ends, form feed and escape. */
    private static final String DEEPER = "\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

    public static HiveDialect of(Map<String, String> properties) {
        int field = character(properties, DELIMITER, properties.getOrDefault("serialization.format", "1"));
        // Hive spelt it so until version 3, and tables from then still do.
        int item = character(properties, "collection.delim", properties.getOrDefault("colelction.delim", "2"));
        int key = character(properties, "mapkey.delim", "3");
        int escape = properties.containsKey(ESCAPE) ? character(properties, ESCAPE, "") : Dialect.NONE;
        Dialect.checkDistinct(DELIMITER, field, escape);
        if (!List.of("\n", "10", "\r\n", "\r").contains(properties.getOrDefault("line.delim", "\n"))) {
            throw TarnException.notSupported("lines terminated by anything but '\\n' (line.delim)");
        }
        return new HiveDialect(
                "" + (char) field + (char) item + (char) key + DEEPER,
                escape,
                properties.getOrDefault(TextProperties.NULL_TEXT, "\\N"),
                escape != Dialect.NONE && TextProperties.flag(properties, "serialization.escape.crlf", false),
                TextProperties.flag(properties, "serialization.last.column.takes.rest", false));
    }

    Dialect ofFields() {
        return new Dialect(separators.charAt(0), Dialect.NONE, escape);
    }

    FieldText fieldText(int columnCount) {
        return new FieldText(
                ofFields(), List.of(nullText), escapesLineEnds, lastTakesRest ? columnCount - 1 : FieldText.NO_FIELD);
    }

    char separator(int level) {
        if (level >= separators.length()) {
            throw TarnException.notSupported("Hive text whose types are nested so deep; use JSON or Parquet");
        }
        return separators.charAt(level);
    }

    /** The level of the items of a value at this level. A map takes two separators. */
    static int itemLevel(Type type, int level) {
        return level + (type.kind() == Kind.MAP ? 2 : 1);
    }

    /** As in Hive, a number is the code of the character. */
    private static int character(Map<String, String> properties, String name, String otherwise) {
        String text = properties.getOrDefault(name, otherwise);
        return Dialect.character(name, text.matches("[0-9]{1,3}") ? Character.toString(Integer.parseInt(text)) : text);
    }
}
