package dev.tarn.spark.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.TextProperties;
import dev.tarn.storage.text.csv.OpenCsvFormat;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Those lines of an OpenCSVSerde table that mean the same in RFC 4180. Any other is an error. */
final class OpenCsvRows implements Rows<InternalRow> {
    private final Lines lines;
    private final Dialect dialect;
    private final Pattern regular;
    private final CsvParser parser;
    private final Fields fields;

    OpenCsvRows(Reading reading, Lines lines, Scalars scalars) {
        this.lines = lines;
        this.dialect = new OpenCsvFormat(reading.properties()).dialect();
        this.regular = regularLines(dialect);
        this.parser = CsvTokens.parser(dialect);
        this.fields = new Fields(
                reading,
                scalars,
                type -> OpenCsvFormat.parser(type, reading.zone()),
                reading.flag(TextProperties.NULL_FOR_INVALID) ? null : lines::malformed);
    }

    @Override
    public @Nullable InternalRow next() {
        byte[] bytes = lines.next();
        if (bytes == null) {
            return null;
        }
        String line = new String(bytes, UTF_8);
        if (!regular.matcher(line).matches()) {
            throw lines.malformed("Spark does not read OpenCSVSerde's escapeChar, or a quote that does not enclose its"
                    + " field, as Tarn does; query the table in Tarn, or have Tarn copy it to a Parquet table");
        }
        String[] tokens = line.isEmpty() ? new String[0] : parser.parseLine(line);
        return fields.row(column ->
                column < tokens.length ? CsvTokens.text(tokens[column], dialect).getBytes(UTF_8) : null);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private static Pattern regularLines(Dialect dialect) {
        String quote = literal(dialect.quote());
        String delimiter = literal(dialect.delimiter());
        String special = quote + (dialect.escape() == Dialect.NONE ? "" : literal(dialect.escape()));
        String quoted = quote + "(?:[^" + special + "]++|" + quote + quote + ")*+" + quote;
        String field = "(?>" + quoted + "|[^" + special + delimiter + "]*+)";
        return Pattern.compile(field + "(?:" + delimiter + field + ")*+");
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
