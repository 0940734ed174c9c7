package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.RowIndex;
import dev.tarn.execution.pipeline.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An index of keys of any type, which all threads build together. It copies no key, but compares with the rows. */
final class HashedIndex implements JoinIndex {
    private static final int ROWS_IN_TASK = 16 * Batch.CAPACITY;
    private static final int LARGEST_DICTIONARY = 1 << 20;

    private final RowIndex index;
    private final int[] probeColumns;
    private final int[] nextRows;
    private final boolean unique;

    HashedIndex(IndexedRows rows, QueryContext context, Arena arena) {
        this.index = new RowIndex(rows.keyColumns(), rows.bound(), arena);
        this.probeColumns = rows.probeColumns();
        arena.charge(4L * rows.bound());
        int[] links = new int[rows.bound()];
        AtomicBoolean repeated = new AtomicBoolean();
        Workers.forEach(context, (rows.bound() + ROWS_IN_TASK - 1) / ROWS_IN_TASK, task -> {
            RowIndex.Cursor cursor = index.new Cursor();
            int end = rows.bound() - task * ROWS_IN_TASK;
            try (Arena scratch = new Arena(context.memory())) {
                rows.visitBackwards(Math.max(end - ROWS_IN_TASK, 0), end, context, scratch, (keys, numbers) -> {
                    if (cursor.put(keys, numbers, links)) {
                        repeated.set(true);
                    }
                });
            }
        });
        this.unique = !repeated.get();
        this.nextRows = unique ? new int[0] : links;
        arena.charge(4L * (nextRows.length - links.length));
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public Lookup newLookup(Arena scratch) {
        return new HashedLookup();
    }

    /** A constant key is looked up once, and the entries of a dictionary once each when enough rows have used it. */
    private final class HashedLookup implements Lookup {
        private final RowIndex.Cursor cursor = index.new Cursor();
        private @Nullable Dictionary dictionary;
        private long dictionaryUses;
        private int[] entryRows = new int[0];

        @Override
        public int start(Batch probe, int[] probeRows, int[] buildRows) {
            Batch keys = probe.project(probeColumns);
            int count = keys.rowCount();
            if (keys.isConstant()) {
                cursor.find(keys.firstRows(1), buildRows);
                Arrays.fill(buildRows, 1, count, buildRows[0]);
            } else if (keys.columnCount() == 1
                    && keys.column(0) instanceof DictionaryVector encoded
                    && knowsEntries(encoded.dictionary(), count)) {
                int[] entries = encoded.ids();
                for (int row = 0; row < count; row++) {
                    buildRows[row] = entryRows[entries[row]];
                }
            } else {
                cursor.find(keys, buildRows);
            }
            System.arraycopy(Selection.identity(), 0, probeRows, 0, count);
            return JoinIndex.dropEnded(probeRows, buildRows, count);
        }

        @Override
        public void advance(int[] probeRows, int[] buildRows, int count) {
            JoinIndex.follow(nextRows, buildRows, count);
        }

        private boolean knowsEntries(Dictionary used, int rowCount) {
            if (used != dictionary) {
                dictionary = used;
                dictionaryUses = 0;
                entryRows = new int[0];
            }
            dictionaryUses += rowCount;
            if (entryRows.length == 0 && used.size() <= Math.min(dictionaryUses, LARGEST_DICTIONARY)) {
                entryRows = findEntries(used);
            }
            return entryRows.length > 0;
        }

        private int[] findEntries(Dictionary used) {
            int[] rows = new int[used.size()];
            int[] entries = new int[Math.min(rows.length, Batch.CAPACITY)];
            int[] found = new int[entries.length];
            for (int first = 0; first < rows.length; first += entries.length) {
                int count = Math.min(entries.length, rows.length - first);
                for (int i = 0; i < count; i++) {
                    entries[i] = first + i;
                }
                cursor.find(new Batch(count, new DictionaryVector(used, entries)), found);
                System.arraycopy(found, 0, rows, first, count);
            }
            return rows;
        }
    }
}
