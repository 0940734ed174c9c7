package dev.tarn.execution.sort;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows in sorted order. Candidates are collected and now and then cut back; the last one kept is a
 * bound on the first key, which turns later rows away here and, through {@link #bound}, in the scan.
 */
public final class TopNSink implements Sink {
    private final List<Type> types;
    private final List<SortKey> keys;
    private final SortKey firstKey;
    private final long count;
    private final QueryContext context;
    private final Arena arena;
    private RowStore candidates;
    private volatile long boundWord = Long.MAX_VALUE;
    private volatile Domain bound = Domain.ALL;

    /** The count is at least 1. */
    public TopNSink(List<Type> types, List<SortKey> keys, long count, QueryContext context, Arena arena) {
        this.types = types;
        this.keys = keys;
        this.firstKey = keys.get(0);
        this.count = count;
        this.context = context;
        this.arena = arena;
        this.candidates = new RowStore(types, arena);
    }

    /** The values of the first key that can still be among the results. */
    public Domain bound() {
        return bound;
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        RowPicker picker = new RowPicker(types, scratch);
        Selection selection = new Selection();
        return batch -> {
            selectWithinBound(batch, selection);
            picker.pass(batch, selection, this::add);
        };
    }

    public Source<?> finish() {
        return Sorting.firstRows(candidates, keys, count, context);
    }

    private void selectWithinBound(Batch batch, Selection selection) {
        Vector key = batch.column(firstKey.column());
        FlatVector values = key.values();
        int[] slots = Vectors.slotsOf(key);
        int[] rows = selection.buffer();
        long last = boundWord;
        int selected = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            if (firstWord(values, slots[row]) <= last) {
                rows[selected++] = row;
            }
        }
        selection.setCount(selected);
    }

    /** Never orders two rows wrongly, though it may tie them. */
    private long firstWord(FlatVector values, int slot) {
        if (values.isNull(slot)) {
            return firstKey.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long word = SortWords.word(values, slot, 0);
        return firstKey.descending() ? ~word : word;
    }

    private synchronized void add(Batch batch) {
        candidates.append(batch);
        if (candidates.rowCount() - count > count / 2) {
            cutBack((int) count);
        }
    }

    private void cutBack(int keptCount) {
        int[] order = RowSorter.sort(candidates, keys, keptCount, context);
        RowStore kept = new RowStore(types, arena);
        try (Arena scratch = new Arena(context.memory())) {
            RowStore.Reader reader = candidates.newReader(scratch);
            for (int first = 0; first < keptCount; first += Batch.CAPACITY) {
                kept.append(reader.read(order, first, Math.min(Batch.CAPACITY, keptCount - first)));
            }
        }
        candidates.release();
        candidates = kept;
        FlatVector key = kept.column(firstKey.column());
        boundWord = firstWord(key, keptCount - 1);
        bound = upTo(key.get(keptCount - 1));
    }

    private Domain upTo(@Nullable Object last) {
        if (last == null) {
            return firstKey.nullsFirst() ? Domain.ONLY_NULL : Domain.ALL;
        }
        Range range = firstKey.descending() ? Range.above(last, true) : Range.below(last, true);
        return new Domain(List.of(range), firstKey.nullsFirst());
    }
}
