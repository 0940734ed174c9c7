package dev.tarn.execution.sort;

import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.plan.SortKey;
import java.util.Arrays;
import java.util.List;

/**
 * Packs the first keys of each row into one word, in as many bits as their ranges need. This reads the keys in the order
 * in which they lie, where breaking ties later would read them at random.
 */
final class KeyPrefix {
    /** With fewer bits than this left, a part of another key is not worth its pass. */
    private static final int LEAST_USEFUL_BITS = 8;

    private KeyPrefix() {}

    static boolean suits(FlatVector column) {
        return column.layout() == Layout.LONG || column.layout() == Layout.DOUBLE;
    }

    /** Fills the words, and returns on how many keys the rows with equal words agree. */
    static int pack(FlatVector[] columns, List<SortKey> keys, int[] rows, long[] words, long[] spare, Chunks chunks) {
        chunks.forEach(0, rows.length, (from, to) -> Arrays.fill(words, from, to, Long.MIN_VALUE));
        int room = Long.SIZE;
        for (int k = 0; k < columns.length; k++) {
            FlatVector column = columns[k];
            SortKey key = keys.get(k);
            if (!suits(column) || room < LEAST_USEFUL_BITS) {
                return k;
            }
            WordRange range = chunks.reduce(0, rows.length, WordRange::union, (from, to) -> {
                SortWords.load(column, rows, from, to, 0, key.descending(), spare);
                return column.mayHaveNulls()
                        ? rangeOfValues(column, rows, spare, from, to)
                        : WordRange.of(spare, from, to);
            });
            room -= column.mayHaveNulls() ? 1 : 0;
            int bits = Math.min(range.bits(), room);
            int dropped = range.bits() - bits;
            int shift = room - bits;
            chunks.forEach(0, rows.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    long valid = column.validBit(rows[i]);
                    long value = ((spare[i] - range.min()) >>> dropped) & -valid;
                    long nullBit = column.mayHaveNulls() ? valid ^ (key.nullsFirst() ? 0 : 1) : 0;
                    words[i] ^= (nullBit << bits | value) << shift;
                }
            });
            if (dropped > 0) {
                return k;
            }
            room = shift;
        }
        return columns.length;
    }

    private static WordRange rangeOfValues(FlatVector column, int[] rows, long[] words, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            if (!column.isNull(rows[i])) {
                min = Math.min(min, words[i]);
                max = Math.max(max, words[i]);
            }
        }
        return new WordRange(min, max);
    }
}
