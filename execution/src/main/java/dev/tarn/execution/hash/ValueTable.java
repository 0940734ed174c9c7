package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;

/**
 * Numbers the distinct values of one column from 0.
 *
 * <p>In a hashed index an entry is 0 if it is free. Otherwise its low bits are the id plus one, and the bits that ids do
 * not need are part of the hash, which spares most comparisons.
 */
abstract sealed class ValueTable permits WordTable, SliceTable {
    static final int ABSENT = -1;

    private static final int MOST_HASHED_VALUES = (1 << 29) - 1;
    private static final int UNCACHED_INDEX_LENGTH = 1 << 17;
    /** The rows whose memory is fetched together, which must then stay in the first cache and the TLB. */
    private static final int PREFETCH_ROWS = 128;

    final FlatVector values;
    int[] index = new int[1];
    int size;
    int nullId = ABSENT;
    /** Never read. Storing it keeps the compiler from dropping the loads that fill the cache. */
    long prefetched;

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
            // They are listed without a branch, since which rows are new cannot be predicted.
            int[] rows = absentRows;
            int absent = 0;
            for (int row = 0; row < count; row++) {
                rows[absent] = row;
                absent += ids[row] >>> 31;
            }
            insert(input, rows, absent, ids);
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

    /** Replaces the hashes of some rows by their ids, and returns a negative number if any is absent. */
    abstract int probeAll(FlatVector input, int[] hashes, int from, int to);

    /** {@link #find} for a hashed index, given the hashes in place of the ids. */
    final boolean findByHash(FlatVector input, int count, int[] hashes) {
        int signs = 0;
        for (int from = 0; from < count; from += PREFETCH_ROWS) {
            int to = Math.min(from + PREFETCH_ROWS, count);
            if (index.length >= UNCACHED_INDEX_LENGTH) {
                prefetch(hashes, from, to);
            }
            signs |= probeAll(input, hashes, from, to);
        }
        return signs < 0;
    }

    /**
     * Loads the index entries and the slots that probes for these hashes will need. These loops have no branch to
     * mispredict, so the processor overlaps their cache misses, which it cannot do for the probes.
     */
    void prefetch(int[] hashes, int from, int to) {
        int[] entries = index;
        int mask = entries.length - 1;
        long slots = values.slots();
        long width = values.layout().width();
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += entries[hashes[i] & mask];
        }
        for (int i = from; i < to; i++) {
            sum += Memory.getLong(slots + width * firstCandidate(hashes[i]));
        }
        prefetched = sum;
    }

    /** The id that a probe will most likely compare with, or 0 if there is none. */
    final int firstCandidate(int hash) {
        int mask = index.length - 1;
        int entry = index[hash & mask];
        int tagDiffers = -((entry ^ hash) >>> Integer.bitCount(mask)) >> 31;
        return Math.max((entry & mask & ~tagDiffers) - 1, 0);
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
