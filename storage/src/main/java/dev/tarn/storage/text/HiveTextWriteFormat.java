package dev.tarn.storage.text;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.text.RowText;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.storage.format.Encoder;
import dev.tarn.storage.format.WriteFormat;
import java.time.ZoneId;
import java.util.List;

/** Writes Hive text, and refuses a value that would read back as anything else. */
record HiveTextWriteFormat(Dialect dialect, String nullText, Framing framing, TextCompression compression)
        implements WriteFormat {
    @Override
    public String extension() {
        return ".txt" + compression.extension();
    }

    @Override
    public int preferredRows() {
        return TextEncoder.PREFERRED_ROWS;
    }

    @Override
    public Encoder newEncoder(List<Column> columns, List<Column> partitionColumns, ZoneId zone, Arena arena) {
        RowText rows = (row, out) -> {
            for (int i = 0; i < columns.size(); i++) {
                Column column = columns.get(i);
                Object value = row.apply(i);
                if (value == null) {
                    out.append(nullText);
                } else {
                    appendValue(column, ValueText.format(column.type(), value, zone), i == 0, out);
                }
                out.append(i + 1 < columns.size() ? (char) dialect.delimiter() : '\n');
            }
        };
        String names = columns.stream()
                .map(column -> column.name().replace('\n', ' ').replace('\r', ' '))
                .collect(joining(Character.toString(dialect.delimiter())));
        String header = framing.headerLines() == 0 ? "" : names + "\n".repeat(framing.headerLines());
        return new TextEncoder(rows, header, "\n".repeat(framing.footerLines()), compression);
    }

    private void appendValue(Column column, String text, boolean startsLine, StringBuilder out) {
        if (startsLine && text.startsWith("\uFEFF")) {
            throw refusal(column, text, "it starts with a byte order mark; remove that");
        }
        int start = out.length();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (Dialect.isLineEnd(character)) {
                throw refusal(column, text, "it holds a line break; replace that, or use Parquet or CSV");
            }
            if (character == dialect.delimiter() || (character == dialect.escape() && character != Dialect.NONE)) {
                if (dialect.escape() == Dialect.NONE) {
                    throw refusal(column, text, "it holds the delimiter; declare the table with ESCAPED BY");
                }
                out.append((char) dialect.escape());
            }
            out.append(character);
        }
        if (out.length() - start == nullText.length() && out.indexOf(nullText, start) == start) {
            throw refusal(column, text, "it is the table's text for NULL; declare another with NULL DEFINED AS");
        }
    }

    private static TarnException refusal(Column column, String text, String reason) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The value " + Excerpts.of(text) + " of column " + column.name()
                        + " could not be read back from Hive text: " + reason);
    }
}
