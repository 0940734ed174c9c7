package dev.tarn.execution.join;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.FlatVector;

/** The least and the greatest of some 64-bit integers. With none, it spans the one value 0. */
final class LongRange {
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    void add(FlatVector column, int count) {
        long values = column.slots();
        boolean nullable = column.mayHaveNulls();
        long low = least;
        long high = greatest;
        for (int row = 0; row < count; row++) {
            if (!nullable || !column.isNull(row)) {
                long value = Memory.getLong(values + 8L * row);
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
        }
        least = low;
        greatest = high;
    }

    long least() {
        return least > greatest ? 0 : least;
    }

    long greatest() {
        return least > greatest ? 0 : greatest;
    }

    boolean spansAtMost(long valueCount) {
        return Long.compareUnsigned(greatest() - least(), valueCount) < 0;
    }

    /** For a range that is known to be narrow. */
    int span() {
        return (int) (greatest() - least() + 1);
    }
}
