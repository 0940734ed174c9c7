package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.Selection;

/** Passes all rows or none for constants, and looks the rows of a dictionary up in a truth table. */
final class MemoFilter extends Memo implements Filter {
    private static final int RARE = 32;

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
        if (count > 0 && Rows.arePrefix(rows, count)) {
            return selectFirst(table, ids, count, selected);
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[found] = row;
            found += table[ids[row]];
        }
        return found;
    }

    /** Passes over rows in fours while few are selected; once the branch is often taken, the rest go without one. */
    private static int selectFirst(byte[] table, int[] ids, int count, int[] selected) {
        int found = 0;
        int row = 0;
        for (; row + 4 <= count && found <= 8 + row / RARE; row += 4) {
            if ((table[ids[row]] | table[ids[row + 1]] | table[ids[row + 2]] | table[ids[row + 3]]) != 0) {
                found = selectRange(table, ids, row, row + 4, selected, found);
            }
        }
        return selectRange(table, ids, row, count, selected, found);
    }

    private static int selectRange(byte[] table, int[] ids, int from, int to, int[] selected, int foundBefore) {
        int found = foundBefore;
        for (int row = from; row < to; row++) {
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
