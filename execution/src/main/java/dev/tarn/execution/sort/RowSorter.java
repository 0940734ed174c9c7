package dev.tarn.execution.sort;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.execution.plan.SortKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * A stable radix sort of a store's row numbers. Rows are ordered by one {@link SortWords word} at a time, and only
 * those that tie look at the next, so later keys and the ends of long strings are seldom read.
 */
final class RowSorter {
    private static final int BYTES_FOR_EACH_ROW = 24;
    private static final int INSERTION_SORT_ROWS = 32;
    private static final int MOST_RADIX_BITS = 11;
    /** Runs are split by one thread until they are this short, and then shared out. */
    private static final int SHARED_RUN_ROWS = 1 << 16;
    /** The depth of the word that puts a key's NULLs first or last. */
    private static final int NULL_DEPTH = -1;

    /** Rows that tie on everything before a word of a key; {@code loaded} tells whether that word is in the array. */
    private record Run(int from, int to, int key, int depth, boolean loaded) {
        int length() {
            return to - from;
        }

        Run part(int partFrom, int partTo) {
            return new Run(partFrom, partTo, key, depth, true);
        }
    }

    private final RowStore store;
    private final List<SortKey> keys;
    private final long wanted;
    private final Cancellation cancellation;
    private final int[] rows;
    private final long[] words;
    private final int[] spareRows;
    private final long[] spareWords;

    private RowSorter(RowStore store, List<SortKey> keys, long wanted, Cancellation cancellation) {
        this.store = store;
        this.keys = keys;
        this.wanted = wanted;
        this.cancellation = cancellation;
        this.rows = new int[store.rowCount()];
        this.words = new long[rows.length];
        this.spareRows = new int[rows.length];
        this.spareWords = new long[rows.length];
        Arrays.setAll(rows, row -> row);
    }

    /** All row numbers, of which the first {@code wanted} are in order. */
    static int[] sort(RowStore store, List<SortKey> keys, long wanted, QueryContext context) {
        try (Arena scratch = new Arena(context.memory())) {
            scratch.charge((long) BYTES_FOR_EACH_ROW * store.rowCount());
            RowSorter sorter = new RowSorter(store, keys, wanted, context.cancellation());
            Deque<Run> pending = new ArrayDeque<>();
            sorter.startKey(0, store.rowCount(), 0, pending::push);
            List<Run> shortRuns = new ArrayList<>();
            while (!pending.isEmpty()) {
                Run run = pending.pop();
                if (run.length() > SHARED_RUN_ROWS) {
                    sorter.refine(run, pending::push);
                } else {
                    shortRuns.add(run);
                }
            }
            Workers.forEach(context, shortRuns.size(), i -> sorter.finish(shortRuns.get(i)));
            return sorter.rows;
        }
    }

    private void finish(Run first) {
        Deque<Run> pending = new ArrayDeque<>();
        Consumer<Run> later = pending::push;
        for (Run run = first; run != null; run = pending.poll()) {
            refine(run, later);
        }
    }

    private void startKey(int from, int to, int key, Consumer<Run> later) {
        if (key < keys.size()) {
            later.accept(new Run(from, to, key, column(key).mayHaveNulls() ? NULL_DEPTH : 0, false));
        }
    }

    private void refine(Run run, Consumer<Run> later) {
        if (run.length() < 2 || run.from >= wanted) {
            return;
        }
        cancellation.check();
        if (!run.loaded) {
            load(run);
        }
        if (run.length() <= INSERTION_SORT_ROWS) {
            insertionSort(run, later);
            return;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = run.from; i < run.to; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        if (min == max) {
            breakTie(run, later);
        } else {
            distribute(run, min, max, later);
        }
    }

    private void load(Run run) {
        SortKey key = keys.get(run.key);
        FlatVector column = column(run.key);
        if (run.depth == NULL_DEPTH) {
            for (int i = run.from; i < run.to; i++) {
                words[i] = column.isNull(rows[i]) == key.nullsFirst() ? 0 : 1;
            }
            return;
        }
        long flip = key.descending() ? -1 : 0;
        for (int i = run.from; i < run.to; i++) {
            words[i] = SortWords.word(column, rows[i], run.depth) ^ flip;
        }
    }

    /** Splits a run by the highest bits in which its words differ. */
    private void distribute(Run run, long min, long max, Consumer<Run> later) {
        int bits = Math.min(MOST_RADIX_BITS, 30 - Integer.numberOfLeadingZeros(run.length()));
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - bits);
        int[] ends = new int[(int) ((max - min) >>> shift) + 1];
        for (int i = run.from; i < run.to; i++) {
            ends[(int) ((words[i] - min) >>> shift)]++;
        }
        for (int bucket = 0, start = run.from; bucket < ends.length; bucket++) {
            int count = ends[bucket];
            ends[bucket] = start;
            start += count;
        }
        for (int i = run.from; i < run.to; i++) {
            int at = ends[(int) ((words[i] - min) >>> shift)]++;
            spareWords[at] = words[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareWords, run.from, words, run.from, run.length());
        System.arraycopy(spareRows, run.from, rows, run.from, run.length());
        int from = run.from;
        for (int to : ends) {
            if (to - from > 1) {
                later.accept(run.part(from, to));
            }
            from = to;
        }
    }

    private void insertionSort(Run run, Consumer<Run> later) {
        for (int i = run.from + 1; i < run.to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > run.from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
        int from = run.from;
        for (int to = from + 1; to <= run.to; to++) {
            if (to == run.to || words[to] != words[from]) {
                if (to - from > 1) {
                    breakTie(run.part(from, to), later);
                }
                from = to;
            }
        }
    }

    private void breakTie(Run tie, Consumer<Run> later) {
        FlatVector column = column(tie.key);
        int row = rows[tie.from];
        if (tie.depth == NULL_DEPTH ? !column.isNull(row) : SortWords.hasWordAfter(column, row, tie.depth)) {
            later.accept(new Run(tie.from, tie.to, tie.key, tie.depth + 1, false));
        } else {
            startKey(tie.from, tie.to, tie.key + 1, later);
        }
    }

    private FlatVector column(int key) {
        return store.column(keys.get(key).column());
    }
}
