package dev.tarn.spark.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.jspecify.annotations.Nullable;

/** Makes rows of the wanted fields of delimited records. */
final class Fields {
    private final List<Column> columns;
    private final int[] positions;
    private final Scalars.Reader[] readers;
    private final @Nullable Function<String, TarnException> failure;
    private final InternalRow row;

    /** @param failure words the error for a value that is not of its type; null if such a value is NULL */
    Fields(
            Reading reading,
            Scalars scalars,
            Function<Type, @Nullable ValueParser> parsers,
            @Nullable Function<String, TarnException> failure) {
        this.columns = reading.wantedColumns();
        this.positions = columns.stream()
                .mapToInt(column -> reading.dataColumns().indexOf(column.name()))
                .toArray();
        this.readers = columns.stream()
                .map(column -> scalars.reader(column.type(), parsers.apply(column.type())))
                .toArray(Scalars.Reader[]::new);
        this.failure = failure;
        this.row = new GenericInternalRow(columns.size());
    }

    static String misfit(String column, String value, Type type) {
        return "in the column " + Excerpts.plain(column) + ", " + value + " is not a value of type " + type
                + "; correct the file or the column's type";
    }

    /** @param record gives the text of a column of the table, or null for NULL */
    InternalRow row(IntFunction<byte @Nullable []> record) {
        for (int i = 0; i < positions.length; i++) {
            byte[] text = record.apply(positions[i]);
            row.update(i, text == null ? null : value(i, text));
        }
        return row;
    }

    private @Nullable Object value(int index, byte[] text) {
        Column column = columns.get(index);
        if (text.length == 0 && column.type().layout() != Layout.BYTES) {
            return null;
        }
        Object value = readers[index].read(text);
        if (value == null && failure != null) {
            String shown = new String(text, UTF_8);
            if (!shown.chars().allMatch(character -> character == ' ')) {
                throw failure.apply(misfit(column.name(), Excerpts.of(shown), column.type()));
            }
        }
        return value;
    }
}
