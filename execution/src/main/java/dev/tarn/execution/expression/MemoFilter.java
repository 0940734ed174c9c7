package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.Selection;

/** Passes all rows or none for constants, and looks the rows of a dictionary up in a truth table. */
final class MemoFilter extends Memo implements Filter {
    private final Filter filter;
    private byte[] passes = {};
    private int[] passed = Rows.NONE;

    MemoFilter(int[] columns, Filter filter) {
        super(columns);
        this.filter = filter;
    }

    @Override
    public int select(Batch batch, int[] rows, int count, int[] selected) {
        if (!recall(batch, count)) {
            return filter.select(batch, rows, count, selected);
        }
        DictionaryVector encoded = encoded();
        if (encoded == null) {
            return Filters.allOrNone(passes[0] != 0, rows, count, selected);
        }
        byte[] table = passes;
        int[] ids = encoded.ids();
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[found] = row;
            found += table[ids[row]];
        }
        return found;
    }

    @Override
    void forget(int size) {
        passes = new byte[size];
    }

    @Override
    void remember(Batch entries, int offset) {
        passed = Rows.reserve(passed, entries.rowCount());
        int found = filter.select(entries, Selection.identity(), entries.rowCount(), passed);
        for (int i = 0; i < found; i++) {
            passes[offset + passed[i]] = 1;
        }
    }
}
