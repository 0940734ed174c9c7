package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.WriteFormat;
import dev.tarn.storage.text.FilePlan.Mismatch;
import dev.tarn.storage.text.FilePlan.Policy;
import java.util.List;
import java.util.Map;

/** Hive's delimited text: a row a line, no quoting, and NULL for a field that is missing or not of its type. */
public final class HiveTextFormat extends TextFormat {
    private static final String DELIMITER = "field.delim";
    private static final String ESCAPE = "escape.delim";
    static final String NULL_TEXT = "serialization.null.format";

    private final Dialect dialect;
    private final String nullText;
    private final Framing framing;

    private HiveTextFormat(Dialect dialect, String nullText, Framing framing) {
        this.dialect = dialect;
        this.nullText = nullText;
        this.framing = framing;
    }

    /**
     * Checks a table's SerDe and table properties, whose keys are in lower case: {@code field.delim} (or {@code
     * serialization.format}), {@code escape.delim}, {@code line.delim}, {@code serialization.null.format}, {@code
     * serialization.encoding}, {@code skip.header.line.count} and {@code skip.footer.line.count}.
     */
    public static HiveTextFormat of(Map<String, String> properties) {
        int delimiter = character(
                DELIMITER, properties.getOrDefault(DELIMITER, properties.getOrDefault("serialization.format", "1")));
        String escapeText = properties.get(ESCAPE);
        int escape = escapeText == null ? Dialect.NONE : character(ESCAPE, escapeText);
        Dialect.checkDistinct(DELIMITER, delimiter, escape);
        if (!List.of("\n", "10", "\r\n", "\r").contains(properties.getOrDefault("line.delim", "\n"))) {
            throw TarnException.notSupported("lines terminated by anything but '\\n' (line.delim)");
        }
        for (String feature : List.of("serialization.last.column.takes.rest", "serialization.escape.crlf")) {
            if (Boolean.parseBoolean(properties.get(feature))) {
                throw TarnException.notSupported("the property " + feature);
            }
        }
        if (properties.containsKey("timestamp.formats")) {
            throw TarnException.notSupported(
                    "the property timestamp.formats; declare the column as STRING and parse it");
        }
        return new HiveTextFormat(
                new Dialect(delimiter, Dialect.NONE, escape),
                properties.getOrDefault(NULL_TEXT, "\\N"),
                Framing.of(properties));
    }

    /** Writes files that this format reads back. */
    public WriteFormat writeFormat(TextCompression compression) {
        framing.checkWritable();
        if (nullText.chars().anyMatch(c -> c == dialect.delimiter() || Dialect.isLineEnd(c))
                || nullText.endsWith(Character.toString(dialect.escape()))) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    NULL_TEXT + " holds a delimiter or ends in the escape, so a NULL could not be read back");
        }
        return new HiveTextWriteFormat(dialect, nullText, framing, compression);
    }

    @Override
    public String describe() {
        return "Hive text";
    }

    @Override
    TextScan.Planner planner(ScanRequest request) {
        FilePlan plan = new FilePlan(
                framing,
                Shape.of(dialect, Shape.ANY_WIDTH),
                new FieldText(dialect, List.of(nullText)),
                DeclaredFields.of(request, column -> column, Mismatch.BECOMES_NULL),
                Policy.DECLARED);
        return file -> plan;
    }

    /** As in Hive, a number is the code of the character. */
    private static int character(String property, String text) {
        return Dialect.character(
                property, text.matches("[0-9]{1,3}") ? Character.toString(Integer.parseInt(text)) : text);
    }
}
