package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.JoinKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The build rows that go into an index: those with no NULL in a key where NULLs do not match. */
final class IndexedRows {
    private final RowStore store;
    private final List<JoinKey> keys;
    private final FlatVector[] rejectingNulls;
    private final @Nullable FlatVector onlyWhereNull;

    /** Takes the keys of some rows, and their numbers. */
    @FunctionalInterface
    interface Visitor {
        void accept(Batch keys, int[] rows);
    }

    /** If {@code onlyWhereNull} is given, the rows where that column has a value are left out too. */
    IndexedRows(RowStore store, List<JoinKey> keys, @Nullable FlatVector onlyWhereNull) {
        this.store = store;
        this.keys = keys;
        this.onlyWhereNull = onlyWhereNull;
        this.rejectingNulls = keys.stream()
                .filter(key -> !key.nullsMatch())
                .map(key -> store.column(key.build()))
                .filter(FlatVector::mayHaveNulls)
                .toArray(FlatVector[]::new);
    }

    /** Rows are numbered below this. */
    int bound() {
        return store.rowCount();
    }

    List<JoinKey> keys() {
        return keys;
    }

    FlatVector[] keyColumns() {
        return keys.stream().map(key -> store.column(key.build())).toArray(FlatVector[]::new);
    }

    int[] probeColumns() {
        return keys.stream().mapToInt(JoinKey::probe).toArray();
    }

    /** Visits a range of the rows a batch at a time, the last first, so that chains come to be in the rows' order. */
    void visitBackwards(int from, int to, QueryContext context, Arena scratch, Visitor visitor) {
        RowStore.Reader reader =
                store.newReader(keys.stream().mapToInt(JoinKey::build).toArray(), scratch);
        int[] rows = new int[Batch.CAPACITY];
        for (int end = to; end > from; end -= Batch.CAPACITY) {
            context.cancellation().check();
            int count = list(Math.max(from, end - Batch.CAPACITY), end, rows);
            if (count > 0) {
                visitor.accept(reader.read(rows, 0, count), rows);
            }
        }
    }

    private int list(int from, int to, int[] rows) {
        int count = to - from;
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        for (FlatVector column : rejectingNulls) {
            count = keep(column, 1, rows, count);
        }
        return onlyWhereNull == null ? count : keep(onlyWhereNull, 0, rows, count);
    }

    private static int keep(FlatVector column, int validBit, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += column.validBit(row) ^ validBit ^ 1;
        }
        return kept;
    }
}
