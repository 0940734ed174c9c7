package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Which text of a file holds its records.
 *
 * @param encodingOption what the user calls the setting for the charset
 */
public record Framing(Charset charset, String encodingOption, int headerLines, int footerLines) {
    private static final String ENCODING = "serialization.encoding";
    private static final int MAX_LINES = 1_000_000;

    /** The framing that a table's properties declare. */
    public static Framing of(Map<String, String> properties) {
        return new Framing(
                charset(ENCODING, properties.getOrDefault(ENCODING, "UTF-8")),
                "the property " + ENCODING,
                lineCount("skip.header.line.count", properties),
                lineCount("skip.footer.line.count", properties));
    }

    public static Charset charset(String option, String name) {
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "ISO-8859-1" : name);
        } catch (IllegalArgumentException unknown) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    option + " must name a character set, such as 'UTF-8', 'UTF-16' or 'windows-1252', not "
                            + Excerpts.of(name),
                    unknown);
        }
    }

    /** The framing of a read function's files. */
    public static Framing ofCall(Charset charset, int headerLines) {
        return new Framing(charset, "the option encoding", headerLines, 0);
    }

    /** The first line of a header that is skipped when it is read, without its line end. */
    public String namesLine(List<Column> columns, Dialect dialect) {
        return columns.stream()
                .map(column -> column.name().replace('\n', ' ').replace('\r', ' '))
                .collect(Collectors.joining(Character.toString(dialect.delimiter())));
    }

    public void checkWritable() {
        if (!charset.equals(UTF_8)) {
            throw TarnException.notSupported("writing to a table whose " + ENCODING + " is not UTF-8");
        }
    }

    private static int lineCount(String property, Map<String, String> properties) {
        String text = properties.getOrDefault(property, "0").trim();
        if (!text.matches("[0-9]{1,7}") || Integer.parseInt(text) > MAX_LINES) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    property + " must be a number from 0 to " + MAX_LINES + ", not " + Excerpts.of(text));
        }
        return Integer.parseInt(text);
    }
}
