package dev.tarn.execution.hash;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;

/** A set of 64-bit integers that lie close together, with a bit for each offset from the least. */
public final class KeyBitmap implements KeySieve {
    /** A bitmap of this span fits a cache, and is cleared in no time, so it pays however few bits are set. */
    private static final long CACHED_SPAN = 1 << 23;

    private static final long SPARSENESS = 64;
    private static final long LARGEST_SPAN = 1 << 30;

    /** A branch that is taken for one row in this many is still mostly predicted. */
    private static final int RARE = 12;

    private final long least;
    private final int span;
    /** The bit after the span stays clear, and stands for all values outside. */
    private final long[] bits;

    public KeyBitmap(long least, int span, Arena arena) {
        arena.charge(span / 8 + 8);
        this.least = least;
        this.span = span;
        this.bits = new long[(span >>> 6) + 1];
    }

    /** The widest span at which a bitmap is the best set for this many values. */
    public static long widestSpan(long valueCount, MemoryBudget budget) {
        long cached = Math.min(CACHED_SPAN, budget.limit() / 16);
        return Math.min(Math.max(cached, SPARSENESS * valueCount), LARGEST_SPAN);
    }

    @Override
    public void add(Vector column, int count) {
        FlatVector values = column.values();
        int[] slots = Vectors.slotsOf(column);
        for (int row = 0; row < count; row++) {
            if (!values.isNull(slots[row])) {
                set((int) (values.getLong(slots[row]) - least));
            }
        }
    }

    public void set(int offset) {
        bits[offset >>> 6] |= 1L << offset;
    }

    @Override
    public void select(Vector column, int count, Selection passed) {
        FlatVector values = column.values();
        int[] slots = Vectors.slotsOf(column);
        int[] rows = passed.buffer();
        passed.setCount(dropNulls(values, slots, rows, selectValues(values.slots(), slots, count, rows)));
    }

    /** How many values come before each word of bits, for {@link #rank}; and last, how many there are in all. */
    public int[] countRanks(Arena arena) {
        arena.charge(4L * bits.length);
        int[] ranks = new int[bits.length + 1];
        for (int word = 0; word < bits.length; word++) {
            ranks[word + 1] = ranks[word] + Long.bitCount(bits[word]);
        }
        return ranks;
    }

    /** How many values come before the one at this offset. */
    public int rank(int[] ranks, int offset) {
        return ranks[offset >>> 6] + Long.bitCount(bits[offset >>> 6] & ~(-1L << offset));
    }

    /** The offset if it lies within the span, and else the span. That cannot be predicted, so there is no branch. */
    public static int offsetOrSpan(long offset, int span) {
        long outside = (offset | (span - 1 - offset)) >> 63;
        return (int) (offset ^ ((offset ^ span) & outside));
    }

    /** A branch on each row is quicker while it is seldom taken; if it is often, the rest go without one. */
    private int selectValues(long values, int[] slots, int count, int[] rows) {
        long[] words = bits;
        long base = least;
        int selected = 0;
        for (int row = 0; row < count; row++) {
            long offset = Memory.getLong(values + 8L * slots[row]) - base;
            if (offset >>> 6 < words.length && (words[(int) (offset >>> 6)] >>> offset & 1) != 0) {
                rows[selected++] = row;
                if (selected > RARE * 2 + row / RARE) {
                    return selectRest(values, slots, row + 1, count, rows, selected);
                }
            }
        }
        return selected;
    }

    private int selectRest(long values, int[] slots, int from, int count, int[] rows, int selectedBefore) {
        long[] words = bits;
        long base = least;
        int end = span;
        int selected = selectedBefore;
        for (int row = from; row < count; row++) {
            int offset = offsetOrSpan(Memory.getLong(values + 8L * slots[row]) - base, end);
            rows[selected] = row;
            selected += (int) (words[offset >>> 6] >>> offset) & 1;
        }
        return selected;
    }

    private static int dropNulls(FlatVector values, int[] slots, int[] rows, int count) {
        if (!values.mayHaveNulls()) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += values.validBit(slots[row]);
        }
        return kept;
    }
}
