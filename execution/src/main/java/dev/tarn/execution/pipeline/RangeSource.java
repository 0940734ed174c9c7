package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import java.util.List;
import java.util.function.Function;

/** A source of rows that can be made from their numbers, such as those that an operator holds. */
public final class RangeSource implements Source<Long> {
    private static final int BATCHES_IN_MORSEL = 16;

    private final long rowCount;
    private final int batchRows;
    private final Function<Arena, Rows> readers;

    /** One worker's maker of batches. */
    @FunctionalInterface
    public interface Rows {
        Batch read(long first, int count);
    }

    public RangeSource(long rowCount, QueryContext context, Function<Arena, Rows> readers) {
        this.rowCount = rowCount;
        this.batchRows = context.settings().get(Setting.DEBUG_BATCH_ROWS);
        this.readers = readers;
    }

    @Override
    public List<Long> start() {
        return rowCount > 0 ? List.of(0L) : List.of();
    }

    @Override
    public Reader<Long> newReader(Arena scratch) {
        Rows rows = readers.apply(scratch);
        return (first, output) -> {
            long end = first + Math.min(rowCount - first, (long) BATCHES_IN_MORSEL * batchRows);
            if (end < rowCount) {
                output.fork(List.of(end));
            }
            for (long row = first; row < end; row += batchRows) {
                output.accept(rows.read(row, (int) Math.min(batchRows, end - row)));
            }
        };
    }
}
