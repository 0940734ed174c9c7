package dev.tarn.execution.sort;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.FlatVector;
import java.util.List;
import java.util.function.LongFunction;

/** The outcome of a sort, which any number of threads can read at any position. */
public interface SortedRows {
    long rowCount();

    /** For one thread: gives the page that holds a row, valid until it gives the next. */
    LongFunction<Page> newPager(Arena scratch);

    /** The rows from {@code first} up to, but without, {@code end}. */
    record Page(long first, long end, List<FlatVector> columns) {}
}
