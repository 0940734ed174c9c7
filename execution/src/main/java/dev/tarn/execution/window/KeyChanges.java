package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vectors;

/** Marks the rows that differ from the one before in a key, or in the keys before that. */
final class KeyChanges implements Marks.Marker {
    private final Marks earlierKeys;
    private final int column;
    private final RowCursor previous;
    private final RowCursor current;

    KeyChanges(Marks earlierKeys, int column, WindowRows rows, Arena scratch) {
        this.earlierKeys = earlierKeys;
        this.column = column;
        this.previous = rows.newCursor(scratch);
        this.current = rows.newCursor(scratch);
    }

    @Override
    public long word(long first, int count) {
        long marks = earlierKeys.word(first);
        int slot = current.seek(first);
        FlatVector values = current.column(column);
        if (slot > 0 && current.holds(first + count - 1) && values.layout() == Layout.LONG && !values.mayHaveNulls()) {
            for (int i = 0; i < count; i++) {
                long difference = values.getLong(slot + i) ^ values.getLong(slot + i - 1);
                marks |= ((difference | -difference) >>> 63) << i;
            }
            return marks;
        }
        for (int i = 0; i < count; i++) {
            if (((marks >>> i) & 1) == 0 && differs(first + i)) {
                marks |= 1L << i;
            }
        }
        return marks;
    }

    private boolean differs(long row) {
        int slot = current.seek(row);
        FlatVector values = current.column(column);
        int slotBefore = slot > 0 ? slot - 1 : previous.seek(row - 1);
        FlatVector before = slot > 0 ? values : previous.column(column);
        if (values.isNull(slot) || before.isNull(slotBefore)) {
            return values.isNull(slot) != before.isNull(slotBefore);
        }
        return Vectors.compare(values, slot, before, slotBefore) != 0;
    }
}
