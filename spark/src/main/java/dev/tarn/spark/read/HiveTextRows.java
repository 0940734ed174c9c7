package dev.tarn.spark.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.storage.text.field.TimestampFormats;
import dev.tarn.storage.text.hive.HiveDialect;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Hive text without escapes or collections. Spark's CSV parser would drop its blank lines and heed its quotes. */
final class HiveTextRows implements Rows<InternalRow> {
    private final Lines lines;
    private final Fields fields;
    private final HiveDialect dialect;
    private final byte[] nullText;

    /** Where each field starts, and where one after the last would. */
    private final int[] starts;

    HiveTextRows(Reading reading, Lines lines, Scalars scalars) {
        TimestampFormats formats = new TimestampFormats(reading.properties());
        this.lines = lines;
        this.fields = new Fields(reading, scalars, type -> formats.parser(type, reading.zone()), null);
        this.dialect = HiveDialect.of(reading.properties());
        this.nullText = dialect.nullText().getBytes(UTF_8);
        this.starts = new int[reading.dataColumns().size() + 1];
    }

    @Override
    public @Nullable InternalRow next() {
        byte[] line = lines.next();
        if (line == null) {
            return null;
        }
        int width = split(line);
        return fields.row(column -> {
            byte[] text = column < width ? Arrays.copyOfRange(line, starts[column], starts[column + 1] - 1) : null;
            return Arrays.equals(text, nullText) ? null : text;
        });
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    /** Returns how many of the table's columns the line has. */
    private int split(byte[] line) {
        char delimiter = dialect.separators().charAt(0);
        int columns = starts.length - 1;
        int width = 0;
        for (int at = 0; at <= line.length && width < columns; at++) {
            if (at == line.length || (line[at] == delimiter && !(dialect.lastTakesRest() && width == columns - 1))) {
                starts[++width] = at + 1;
            }
        }
        return width;
    }
}
