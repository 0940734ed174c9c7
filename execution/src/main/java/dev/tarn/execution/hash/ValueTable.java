package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;

/**
 * Numbers the distinct values of one column from 0.
 *
 * <p>In a hashed index an entry is 0 if it is free. Otherwise its low bits are the id plus one, and the bits that ids do
 * not need are part of the hash, which spares most comparisons.
 */
abstract sealed class ValueTable permits WordTable, SliceTable {
    static final int ABSENT = -1;

    private static final int MOST_HASHED_VALUES = (1 << 29) - 1;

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

    final void map(FlatVector input, int count, int[] ids, boolean adding) {
        if (find(input, count, ids) && adding) {
            if (absentRows.length < count) {
                absentRows = new int[Math.min(2 * count, Batch.CAPACITY)];
            }
            insert(input, absentRows, list(ids, count, 1, absentRows), ids);
        }
    }

    final int mapNull(boolean adding) {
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

    /** The length of a hashed index that this many values fill by less than half. */
    static int hashedLength(int valueCount) {
        if (valueCount > MOST_HASHED_VALUES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A grouping or a join cannot hold more than " + MOST_HASHED_VALUES
                            + " distinct keys; run it for a part of the keys at a time");
        }
        return 4 * Integer.highestOneBit(valueCount);
    }

    /**
     * Sets each row's id to that of the first entry with its hash's tag, which is nearly always its value's, or to
     * {@link #ABSENT} if a free entry comes first. All probes take a step at a time with no branch on what they find,
     * so the processor overlaps their cache misses.
     *
     * @return how many rows have a candidate; {@code rows} lists them
     */
    final int findCandidates(int[] hashes, int count, int[] ids, int[] rows) {
        int[] entries = index;
        int mask = entries.length - 1;
        int idBits = Integer.bitCount(mask);
        System.arraycopy(Selection.identity(), 0, rows, 0, count);
        for (int step = 0, open = count; open > 0; step++) {
            // Loading apart from testing keeps the stores of one probe from holding up the loads of the next.
            for (int i = 0; i < open; i++) {
                ids[rows[i]] = entries[(hashes[rows[i]] + step) & mask];
            }
            int stillOpen = 0;
            for (int i = 0; i < open; i++) {
                int row = rows[i];
                int idPlusOne = ids[row] & mask;
                int tagDiffers = -((ids[row] ^ hashes[row]) >>> idBits);
                ids[row] = idPlusOne - 1;
                rows[stillOpen] = row;
                stillOpen += (tagDiffers & -idPlusOne) >>> 31;
            }
            open = stillOpen;
        }
        return list(ids, count, 0, rows);
    }

    /** Lists the rows whose ids have this sign bit. It cannot be predicted, so there is no branch. */
    private static int list(int[] ids, int count, int sign, int[] rows) {
        int listed = 0;
        for (int row = 0; row < count; row++) {
            rows[listed] = row;
            listed += (ids[row] >>> 31) ^ sign ^ 1;
        }
        return listed;
    }

    /** Enters a value that the hashed index does not hold. */
    final void enter(int hash, int id) {
        int mask = index.length - 1;
        int at = hash & mask;
        while (index[at] != 0) {
            at = (at + 1) & mask;
        }
        index[at] = (hash & ~mask) | (id + 1);
    }
}
