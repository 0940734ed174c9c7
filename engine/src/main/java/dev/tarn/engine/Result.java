package dev.tarn.engine;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.ScanStatistics;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave: rows, which stream and can be read once, or the summary of a change. One thread reads it.
 * Reading to the end or a failure closes it; close it yourself, from any thread, to stop early.
 *
 * @see ArrowBatches
 */
public final class Result implements AutoCloseable {
    private final Run run;
    private final Outcome outcome;
    private boolean ended;

    Result(Run run, Outcome outcome) {
        this.run = run;
        this.outcome = outcome;
        this.ended = !(outcome instanceof Outcome.Rows);
    }

    /** Whether the statement is one that gives rows, even if there are none. */
    public boolean isQuery() {
        return outcome instanceof Outcome.Rows;
    }

    public List<Column> columns() {
        return outcome instanceof Outcome.Rows rows ? rows.columns() : List.of();
    }

    /**
     * The next rows, or null at the end. They lie outside the heap, and are valid until this thread calls again, releases
     * them or closes the result or the session. Another thread that closes either leaves them to this one.
     */
    public @Nullable Batch nextBatch() {
        if (ended) {
            return null;
        }
        if (run.isClosed()) {
            throw new TarnException(ErrorCode.CANCELLED, "The result was closed before its last row was read");
        }
        Batch batch = run.next();
        ended = batch == null;
        return batch;
    }

    /** Says that nobody will read the last batch again, so that a {@link #close} on any thread frees it. */
    public void releaseBatch() {
        run.takeBack();
    }

    /** All rows that are still unread, in memory, as {@link JavaValues}. */
    public List<List<@Nullable Object>> rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try {
            for (Batch batch = nextBatch(); batch != null; batch = nextBatch()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    rows.add(valuesOf(batch, row));
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            close();
            throw TarnException.from(e);
        }
        return rows;
    }

    /** The rows that COPY, INSERT or CREATE TABLE AS wrote. */
    public OptionalLong updateCount() {
        return outcome instanceof Outcome.Done done ? done.updateCount() : OptionalLong.empty();
    }

    /** A line that tells the user what a statement other than a query did. */
    public Optional<String> summary() {
        return outcome instanceof Outcome.Done done ? Optional.of(done.summary()) : Optional.empty();
    }

    /** The warnings so far. More may come until the last row is read. */
    public List<String> warnings() {
        return run.context().warnings().messages();
    }

    /** What each scan of a table has read, in the order in which they started. It is complete after the last row. */
    public List<ScanStatistics> scans() {
        return List.copyOf(run.context().scans());
    }

    /** The zone in which a TIMESTAMP WITH TIME ZONE is shown. */
    public ZoneId zone() {
        return run.context().zone();
    }

    @Override
    public void close() {
        run.abandon();
    }

    private List<@Nullable Object> valuesOf(Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>(batch.columnCount());
        for (int column = 0; column < batch.columnCount(); column++) {
            values.add(JavaValues.get(batch.column(column), row, zone()));
        }
        return values;
    }

    void skipRows() {
        while (!ended) {
            nextBatch();
        }
    }
}
