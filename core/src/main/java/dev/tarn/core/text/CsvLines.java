package dev.tarn.core.text;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with line feeds. NULL is an empty field and the empty string is {@code ""}. */
public final class CsvLines implements RowText {
    private final List<Column> columns;
    private final ZoneId zone;
    private final CSVFormat minimal;
    private final CSVFormat quoting;
    private final boolean quotesAll;
    private final char delimiter;
    /** Whether no number can need quotes, so that it need not be searched for a reason. */
    private final boolean plainNumbers;

    /** With {@code quotesAll}, every field but NULL is quoted, and otherwise only those that need it. */
    public CsvLines(List<Column> columns, char delimiter, boolean quotesAll, ZoneId zone) {
        this.columns = columns;
        this.zone = zone;
        this.quotesAll = quotesAll;
        this.delimiter = delimiter;
        this.plainNumbers = !quotesAll && !Character.isLetterOrDigit(delimiter) && delimiter != '.' && delimiter != '-';
        this.minimal = CSVFormat.RFC4180.builder().setDelimiter(delimiter).get();
        this.quoting = minimal.builder().setQuoteMode(QuoteMode.ALL).get();
    }

    public void appendHeader(StringBuilder out) {
        for (int i = 0; i < columns.size(); i++) {
            appendField(i, columns.get(i).name(), out);
        }
        out.append('\n');
    }

    @Override
    public void appendRow(IntFunction<@Nullable Object> row, StringBuilder out) {
        for (int i = 0; i < columns.size(); i++) {
            Type type = columns.get(i).type();
            Object value = row.apply(i);
            if (value == null || !plainNumbers || !type.isNumeric()) {
                appendField(i, value == null ? null : ValueText.format(type, value, zone), out);
                continue;
            }
            if (i > 0) {
                out.append(delimiter);
            }
            if (type.isInteger()) {
                out.append((long) value);
            } else {
                out.append(ValueText.format(type, value, zone));
            }
        }
        out.append('\n');
    }

    private void appendField(int index, @Nullable String text, StringBuilder out) {
        // Unquoted, a leading U+FEFF could pass for a byte order mark.
        boolean quoted = text != null && (quotesAll || text.isEmpty() || text.charAt(0) == '\uFEFF');
        try {
            (quoted ? quoting : minimal).print(text, out, index == 0);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
