package dev.tarn.jdbc;

import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.engine.Result;
import java.sql.SQLException;
import java.util.List;

/** The rows of a query, a batch at a time. The lock keeps a close from freeing the batch that is being copied. */
final class StreamedRows implements Rows {
    private final Run run;
    private final Result result;
    private final CopiedColumn[] columns;
    private int rowCount;
    private int row = -1;

    /** Waits for the first rows, so that a query that fails at once fails where it is executed. */
    StreamedRows(Run run, Result result) throws SQLException {
        this.run = run;
        this.result = result;
        columns = result.columns().stream()
                .map(column -> new CopiedColumn(column.type(), result.zone()))
                .toArray(CopiedColumn[]::new);
        loadBatch();
    }

    @Override
    public List<Column> columns() {
        return result.columns();
    }

    @Override
    public boolean isEmpty() {
        return rowCount == 0;
    }

    @Override
    public boolean advance() throws SQLException {
        if (++row >= rowCount && rowCount > 0) {
            row = 0;
            loadBatch();
        }
        return rowCount > 0;
    }

    @Override
    public boolean isNull(int column) {
        return columns[column].isNull(row);
    }

    @Override
    public Object value(int column) {
        return columns[column].value(row);
    }

    @Override
    public String text(int column) {
        return columns[column].text(row);
    }

    @Override
    public long longValue(int column) throws SQLException {
        return columns[column].longValue(row);
    }

    @Override
    public double doubleValue(int column) throws SQLException {
        return columns[column].doubleValue(row);
    }

    @Override
    public void cancel() {
        run.cancel();
    }

    @Override
    public synchronized void close() {
        run.finish();
    }

    private synchronized void loadBatch() throws SQLException {
        Batch batch;
        do {
            batch = run.nextBatch(result);
        } while (batch != null && batch.rowCount() == 0);
        rowCount = batch == null ? 0 : batch.rowCount();
        for (int i = 0; batch != null && i < columns.length; i++) {
            columns[i].load(batch.column(i), rowCount);
        }
        result.releaseBatch();
    }
}
