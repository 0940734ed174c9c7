package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Workers;
import java.util.function.Function;

/**
 * A bit for each row, which can be counted and found by its number. With the first rows of partitions or of peer groups
 * marked, any row's rank and frame follow without a look at the rows before it.
 */
final class Marks {
    private static final int WORDS_IN_BLOCK = 8;
    private static final int ROWS_IN_TASK = 1 << 16;

    private final long rowCount;
    private final long[] words;

    /** How many marks lie before each block of words, and last how many there are. */
    private final long[] counts;

    /** Decides the marks for one thread, which asks about ascending rows. */
    @FunctionalInterface
    interface Marker {
        /** A bit for each of up to 64 rows, from the lowest. The first row is a multiple of 64. */
        long word(long first, int count);
    }

    Marks(long rowCount, Function<Arena, Marker> markers, QueryContext context, Arena arena) {
        int blocks = Math.toIntExact(rowCount / (64 * WORDS_IN_BLOCK) + 1);
        arena.charge(8L * blocks * (WORDS_IN_BLOCK + 1));
        this.rowCount = rowCount;
        this.words = new long[blocks * WORDS_IN_BLOCK];
        this.counts = new long[blocks + 1];
        Workers.forEach(context, (int) (rowCount / ROWS_IN_TASK + 1), task -> {
            try (Arena scratch = new Arena(context.memory())) {
                mark((long) task * ROWS_IN_TASK, markers.apply(scratch));
            }
        });
        for (int block = 0; block < blocks; block++) {
            counts[block + 1] = counts[block] + countWords(block * WORDS_IN_BLOCK, (block + 1) * WORDS_IN_BLOCK);
        }
    }

    boolean has(long row) {
        return ((word(row) >>> row) & 1) != 0;
    }

    /** The marks of the 64 rows among which a row is. */
    long word(long row) {
        return words[(int) (row >>> 6)];
    }

    /** The row may be one past the last. */
    long countBefore(long row) {
        int word = (int) (row >>> 6);
        int block = word / WORDS_IN_BLOCK;
        return counts[block] + countWords(block * WORDS_IN_BLOCK, word) + Long.bitCount(words[word] & ~(-1L << row));
    }

    /** The row of the mark that has this many before it: -1 for fewer than none, and the row count for too many. */
    long find(long before) {
        if (before < 0 || before >= counts[counts.length - 1]) {
            return before < 0 ? -1 : rowCount;
        }
        int block = 0;
        for (int step = Integer.highestOneBit(counts.length); step > 0; step >>>= 1) {
            if (block + step < counts.length && counts[block + step] <= before) {
                block += step;
            }
        }
        long left = before - counts[block];
        int word = block * WORDS_IN_BLOCK;
        while (Long.bitCount(words[word]) <= left) {
            left -= Long.bitCount(words[word++]);
        }
        long bits = words[word];
        for (; left > 0; left--) {
            bits &= bits - 1;
        }
        return 64L * word + Long.numberOfTrailingZeros(bits);
    }

    /** For each row of a batch, the mark at or before it. */
    void fillStarts(long first, int count, long[] starts) {
        long start = find(countBefore(first + 1) - 1);
        long[] bits = words;
        for (int i = 0; i < count; i++) {
            long row = first + i;
            start += (row - start) & -((bits[(int) (row >>> 6)] >>> row) & 1);
            starts[i] = start;
        }
    }

    /** For each row of a batch, the mark after it, or else the row count. */
    void fillEnds(long first, int count, long[] ends) {
        long end = find(countBefore(first + count));
        long[] bits = words;
        for (int i = count - 1; i >= 0; i--) {
            long row = first + i;
            ends[i] = end;
            end += (row - end) & -((bits[(int) (row >>> 6)] >>> row) & 1);
        }
    }

    private void mark(long first, Marker marker) {
        long end = Math.min(first + ROWS_IN_TASK, rowCount);
        for (long row = first; row < end; row += 64) {
            words[(int) (row >>> 6)] = marker.word(row, (int) Math.min(64, end - row));
        }
    }

    private int countWords(int from, int to) {
        int count = 0;
        for (int word = from; word < to; word++) {
            count += Long.bitCount(words[word]);
        }
        return count;
    }
}
