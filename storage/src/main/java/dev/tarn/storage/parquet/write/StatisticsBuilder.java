package dev.tarn.storage.parquet.write;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Int128;
import dev.tarn.core.type.Layout;
import dev.tarn.storage.parquet.encoding.ByteSink;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The bounds of a chunk's values. */
final class StatisticsBuilder {
    private static final int LONGEST_BOUND = 64;

    private final Buffer slot;
    private final ByteSink plain;

    StatisticsBuilder(Arena arena) {
        this.slot = arena.newBuffer();
        this.plain = new ByteSink(arena);
    }

    /** The slots hold every value of the chunk but NULL at least once. */
    Statistics of(long slots, int count, StoredType type) {
        Statistics statistics = new Statistics();
        if (count > 0) {
            switch (type.layout()) {
                case LONG -> addIntegers(slots, count, type, statistics);
                case DOUBLE -> addFloats(slots, count, type, statistics);
                case INT128, BYTES -> addPairs(slots, count, type, statistics);
            }
        }
        return statistics;
    }

    private void addIntegers(long slots, int count, StoredType type, Statistics statistics) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long value = Memory.getLong(slots + 8L * i);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        setExact(statistics, plainWord(least, type), plainWord(greatest, type));
    }

    /**
     * A chunk with NaN gets no bounds, since readers that take NaN for the greatest value would skip it wrongly. A
     * bound of zero has the sign that covers both zeros.
     */
    private void addFloats(long slots, int count, StoredType type, Statistics statistics) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double value = Memory.getDouble(slots + 8L * i);
            if (!(value >= least && value <= greatest)) {
                if (Double.isNaN(value)) {
                    return;
                }
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        statistics.setNan_count(0);
        setExact(
                statistics,
                plainWord(Double.doubleToRawLongBits(least == 0 ? -0.0 : least), type),
                plainWord(Double.doubleToRawLongBits(greatest == 0 ? 0.0 : greatest), type));
    }

    private void addPairs(long slots, int count, StoredType type, Statistics statistics) {
        boolean views = type.layout() == Layout.BYTES;
        long least = slots;
        long greatest = slots;
        for (long at = slots + 16; at < slots + 16L * count; at += 16) {
            if (compare(at, least, views) < 0) {
                least = at;
            } else if (compare(at, greatest, views) > 0) {
                greatest = at;
            }
        }
        if (views) {
            setStrings(statistics, least, greatest);
        } else {
            setExact(statistics, plainSlot(least, type), plainSlot(greatest, type));
        }
    }

    private static int compare(long left, long right, boolean views) {
        long leftFirst = Memory.getLong(left);
        long leftSecond = Memory.getLong(left + 8);
        long rightFirst = Memory.getLong(right);
        long rightSecond = Memory.getLong(right + 8);
        if (views) {
            return Slices.compare(leftFirst, (int) leftSecond, rightFirst, (int) rightSecond);
        }
        return Int128.compare(leftFirst, leftSecond, rightFirst, rightSecond);
    }

    /** Long strings are cut so that the bounds still hold, and text stays valid UTF-8. */
    private static void setStrings(Statistics statistics, long leastView, long greatestView) {
        byte[] least = beginning(leastView);
        byte[] greatest = beginning(greatestView);
        boolean leastIsExact = least.length <= LONGEST_BOUND;
        boolean greatestIsExact = greatest.length <= LONGEST_BOUND;
        if (!leastIsExact) {
            int length = LONGEST_BOUND;
            while (length > 0 && (least[length] & 0xC0) == 0x80) {
                length--;
            }
            least = Arrays.copyOf(least, length);
        }
        if (!greatestIsExact) {
            // Raising an ASCII character, or the last byte of another within its range, keeps the text valid.
            int last = LONGEST_BOUND - 1;
            while (last >= 0 && !canEndRaised(greatest[last], greatest[last + 1])) {
                last--;
            }
            if (last < 0) {
                return;
            }
            greatest = Arrays.copyOf(greatest, last + 1);
            greatest[last]++;
        }
        statistics.setMin_value(least).setIs_min_value_exact(leastIsExact);
        statistics.setMax_value(greatest).setIs_max_value_exact(greatestIsExact);
    }

    private static boolean canEndRaised(byte value, byte next) {
        return (next & 0xC0) != 0x80 && value != 0x7F && (value & 0xFF) < 0xBF;
    }

    private static byte[] beginning(long view) {
        return Memory.toArray(Memory.getLong(view), Math.min(Memory.getInt(view + 8), LONGEST_BOUND + 1));
    }

    private byte[] plainWord(long word, StoredType type) {
        Memory.putLong(slot.reserve(8), word);
        return plainSlot(slot.address(), type);
    }

    private byte[] plainSlot(long address, StoredType type) {
        plain.clear();
        type.writePlain(address, 1, plain);
        return Memory.toArray(plain.address(), plain.size());
    }

    private static void setExact(Statistics statistics, byte[] least, byte[] greatest) {
        statistics.setMin_value(least).setIs_min_value_exact(true);
        statistics.setMax_value(greatest).setIs_max_value_exact(true);
    }
}
