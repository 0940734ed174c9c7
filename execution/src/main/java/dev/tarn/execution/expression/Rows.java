package dev.tarn.execution.expression;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;

/** Work on ascending lists of row numbers. */
final class Rows {
    static final int[] NONE = {};

    private Rows() {}

    /** The array if it has room for this many rows, else a new one that has. */
    static int[] reserve(int[] scratch, int count) {
        return scratch.length >= count ? scratch : new int[Math.min(2 * count, Batch.CAPACITY)];
    }

    static boolean arePrefix(int[] rows, int count) {
        return rows[count - 1] == count - 1;
    }

    /** These rows of a vector, without copying them. Unless they are a prefix, the result is for a {@link Node} only. */
    static Vector view(FlatVector vector, int[] rows, int count) {
        return arePrefix(rows, count)
                ? vector
                : new DictionaryVector(new Dictionary(vector, rows[count - 1] + 1), rows);
    }

    /** Writes the rows that are not among the removed to {@code kept}, which may be {@code rows} itself. */
    static int subtract(int[] rows, int count, int[] removed, int removedCount, int[] kept) {
        // Merging the two lists would make each step wait for the one before.
        byte[] isRemoved = new byte[Batch.CAPACITY];
        for (int i = 0; i < removedCount; i++) {
            isRemoved[removed[i]] = 1;
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            kept[found] = row;
            found += 1 - isRemoved[row];
        }
        return found;
    }

    /** Copies position {@code i} of the source to the slot {@code rows[i]} of the target. Strings are shared. */
    static void scatter(Vector source, int[] rows, int count, FlatVector target) {
        FlatVector values = source.values();
        int[] slots = Vectors.slotsOf(source);
        long from = values.slots();
        long to = target.slots();
        long width = target.layout().width();
        for (long word = 0; word < width; word += 8) {
            for (int i = 0; i < count; i++) {
                Memory.putLong(to + width * rows[i] + word, Memory.getLong(from + width * slots[i] + word));
            }
        }
        if (values.mayHaveNulls() || target.mayHaveNulls()) {
            for (int i = 0; i < count; i++) {
                if (values.isNull(slots[i])) {
                    target.setNull(rows[i]);
                } else {
                    target.setValid(rows[i]);
                }
            }
        }
    }
}
