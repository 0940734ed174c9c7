package dev.tarn.jdbc;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import dev.tarn.engine.JavaValues;
import dev.tarn.engine.Result;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a query, read in place from the engine's batches. */
final class StreamedRows implements Rows {
    private final Run run;
    private final Result result;
    private final Type[] types;
    private @Nullable Batch batch;
    private int row = -1;

    /** Waits for the first rows, so that a query that fails at once fails where it is executed. */
    StreamedRows(Run run, Result result) throws SQLException {
        this.run = run;
        this.result = result;
        types = Column.types(result.columns()).toArray(Type[]::new);
        batch = run.nextBatch(result);
    }

    @Override
    public List<Column> columns() {
        return result.columns();
    }

    @Override
    public boolean advance() throws SQLException {
        row++;
        while (batch != null && row >= batch.rowCount()) {
            batch = run.nextBatch(result);
            row = 0;
        }
        return batch != null;
    }

    @Override
    public boolean isNull(int column) {
        return vector(column).isNull(row);
    }

    @Override
    public Object value(int column) {
        return Objects.requireNonNull(JavaValues.get(vector(column), row, result.zone()));
    }

    @Override
    public String text(int column) {
        return ValueText.format(
                types[column], Objects.requireNonNull(vector(column).get(row)), result.zone());
    }

    @Override
    public long longValue(int column) throws SQLException {
        Vector vector = vector(column);
        return types[column].isInteger() ? vector.values().getLong(vector.slot(row)) : Rows.super.longValue(column);
    }

    @Override
    public double doubleValue(int column) throws SQLException {
        Vector vector = vector(column);
        return types[column].isFloating()
                ? vector.values().getDouble(vector.slot(row))
                : Rows.super.doubleValue(column);
    }

    @Override
    public void cancel() {
        run.cancel();
    }

    @Override
    public void close() {
        batch = null;
        run.finish();
    }

    private Vector vector(int column) {
        return Objects.requireNonNull(batch).column(column);
    }
}
