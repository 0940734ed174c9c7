package dev.tarn.engine;

import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave: rows, which stream and can be read once, or the summary of a change. One thread reads it.
 * Reading to the end or a failure closes it; close it yourself to stop early.
 *
 * @see ArrowBatches
 */
public final class Result implements AutoCloseable {
    private Result() {}

    /** Whether the statement is one that gives rows, even if there are none. */
    public boolean isQuery() {
        return false;
    }

    public List<Column> columns() {
        return List.of();
    }

    public @Nullable Batch nextBatch() {
        return null;
    }

    public List<List<@Nullable Object>> rows() {
        return List.of();
    }

    /** The rows that COPY, INSERT or CREATE TABLE AS wrote. */
    public OptionalLong updateCount() {
        return OptionalLong.empty();
    }

    /** A line that tells the user what a statement other than a query did. */
    public Optional<String> summary() {
        return Optional.empty();
    }

    /** The warnings so far. More may come until the last row is read. */
    public List<String> warnings() {
        return List.of();
    }

    /** The zone in which a TIMESTAMP WITH TIME ZONE is shown. */
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public void close() {}
}
