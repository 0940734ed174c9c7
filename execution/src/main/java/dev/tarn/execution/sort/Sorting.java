package dev.tarn.execution.sort;

import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.SortKey;
import java.util.List;

/** Stored rows as a source, in sorted order. */
public final class Sorting {
    private Sorting() {}

    public static Source<?> sorted(RowStore store, List<SortKey> keys, QueryContext context) {
        return firstRows(store, keys, Long.MAX_VALUE, context);
    }

    static Source<?> firstRows(RowStore store, List<SortKey> keys, long count, QueryContext context) {
        int[] order = RowSorter.sort(store, keys, count, context);
        return new RangeSource(Math.min(count, order.length), context, scratch -> {
            RowStore.Reader reader = store.newReader(scratch);
            return (first, rowCount) -> reader.read(order, (int) first, rowCount);
        });
    }
}
