package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.sort.SortedRows;
import java.util.List;
import java.util.function.LongFunction;

/** One thread's place among sorted rows. Moving is free within a page, and rows in memory are all one page. */
final class RowCursor {
    private final long rowCount;
    private final LongFunction<SortedRows.Page> pager;
    private List<FlatVector> columns = List.of();
    private long first;
    private long end;

    RowCursor(SortedRows rows, Arena scratch) {
        this.rowCount = rows.rowCount();
        this.pager = rows.newPager(scratch);
    }

    /** Moves to a row's page, and returns the row's slot in each {@link #column}. */
    int seek(long row) {
        if (!holds(row)) {
            SortedRows.Page page = pager.apply(row);
            columns = page.columns();
            first = page.first();
            end = page.end();
        }
        return (int) (row - first);
    }

    boolean holds(long row) {
        return row >= first && row < end;
    }

    long pageEnd() {
        return end;
    }

    FlatVector column(int index) {
        return columns.get(index);
    }

    /** Whether no other page will take this one's place, so that its strings need no copying. */
    boolean holdsAll() {
        return end - first == rowCount;
    }
}
