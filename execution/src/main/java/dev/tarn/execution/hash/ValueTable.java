package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;

/** Numbers the distinct values of one column from 0. A hashed index holds {@link Entries}. */
abstract sealed class ValueTable permits WordTable, SliceTable {
    static final int ABSENT = Entries.ABSENT;

    final FlatVector values;
    int[] index = new int[1];
    int size;
    int nullId = ABSENT;

    private final Cancellation cancellation;
    private final Arena arena;
    private int[] absentRows = new int[0];

    ValueTable(Type type, Cancellation cancellation, Arena arena) {
        this.cancellation = cancellation;
        this.values = new FlatVector(type, arena);
        this.arena = arena;
    }

    static ValueTable of(Type type, Cancellation cancellation, Arena arena) {
        return type.layout().width() == 8
                ? new WordTable(type, cancellation, arena)
                : new SliceTable(type, cancellation, arena);
    }

    /** Looks up values that are not NULL, and tells whether any was absent. Threads may do so at once. */
    abstract boolean find(FlatVector input, int count, int[] ids);

    /** Gives an id to each of the listed rows, whose values were absent before the call. */
    abstract void insert(FlatVector input, int[] rows, int count, int[] ids);

    void map(FlatVector input, int count, int[] ids, boolean adding) {
        if (find(input, count, ids) && adding) {
            if (absentRows.length < count) {
                absentRows = new int[Math.min(2 * count, Batch.CAPACITY)];
            }
            insert(input, absentRows, Entries.list(ids, count, 1, absentRows), ids);
        }
    }

    int mapNull(boolean adding) {
        if (nullId == ABSENT && adding) {
            values.grow(size + 1);
            values.setNull(size);
            nullId = size++;
        }
        return nullId;
    }

    /** What an index may take merely to be faster. It runs out long before memory_limit, which is for needs. */
    final long spareBytes() {
        return (arena.budget().limit() / 2 - arena.budget().used()) / 4;
    }

    abstract boolean isHashed();

    /** Enters a stored value that the index does not hold. */
    abstract void enterStored(int id);

    /** Enters all values in a new index. */
    final void reindex(int length) {
        arena.charge(4L * (length - index.length));
        index = new int[length];
        for (int id = 0; id < size; id++) {
            if (id % Batch.CAPACITY == 0) {
                cancellation.check();
            }
            if (id != nullId) {
                enterStored(id);
            }
        }
    }

    /** Frees the memory before the arena does, for good. */
    final void release() {
        values.release();
        arena.charge(4L * (1 - index.length));
        index = new int[1];
    }
}
