package dev.tarn.execution.hash;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;

/** A Bloom filter that sets three bits of one word for each value, so that a test is a single load. */
public final class KeyBloom implements KeySieve {
    /** At most; then about one absent value in thirty passes. */
    private static final int VALUES_IN_WORD = 8;

    private static final int FEWEST_WORDS = 1 << 10;

    private final long[] words;

    public KeyBloom(int valueCount, Arena arena) {
        int length = Math.max(2 * Integer.highestOneBit(valueCount / VALUES_IN_WORD), FEWEST_WORDS);
        arena.charge(8L * length);
        this.words = new long[length];
    }

    @Override
    public void add(Vector column, int count) {
        FlatVector values = column.values();
        int[] slots = Vectors.slotsOf(column);
        for (int row = 0; row < count; row++) {
            if (!values.isNull(slots[row])) {
                long hash = Slices.mix(KeyHasher.word(values, slots[row]));
                words[place(hash)] |= bitsOf(hash);
            }
        }
    }

    @Override
    public void select(Vector column, int count, Selection passed) {
        FlatVector values = column.values();
        int[] slots = Vectors.slotsOf(column);
        int[] rows = passed.buffer();
        int selected = 0;
        for (int row = 0; row < count; row++) {
            long hash = Slices.mix(KeyHasher.word(values, slots[row]));
            long missing = bitsOf(hash) & ~words[place(hash)];
            rows[selected] = row;
            selected += (int) (~(missing | -missing) >>> 63);
        }
        passed.setCount(selected);
    }

    private int place(long hash) {
        return Long.hashCode(hash) & (words.length - 1);
    }

    private static long bitsOf(long hash) {
        return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
    }
}
