package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;

/** Numbers pairs of ids. A pair is packed as tightly as the right ids allow, so small ones are indexed directly. */
final class PairTable {
    private final WordTable packed;
    private int rightBits;

    PairTable(Cancellation cancellation, Arena arena) {
        this.packed = new WordTable(Type.BIGINT, cancellation, arena);
    }

    WordTable words() {
        return packed;
    }

    int size() {
        return packed.size;
    }

    /** Prepares for right ids below this bound. */
    void widen(int rightCount) {
        int before = rightBits;
        int after = 32 - Integer.numberOfLeadingZeros(rightCount - 1);
        if (after > before) {
            packed.transform(pair -> (pair >>> before << after) | (pair & ~(-1L << before)));
            rightBits = after;
        }
    }

    /** Replaces each left id by its pair's. An absent id on either side packs to a negative word, which is absent too. */
    void map(int[] left, int[] right, int count, FlatVector scratch, boolean adding) {
        long words = scratch.reset(count).slots();
        int shift = rightBits;
        for (int i = 0; i < count; i++) {
            Memory.putLong(words + 8L * i, ((long) left[i] << shift) | right[i]);
        }
        packed.map(scratch, count, left, adding);
    }

    int left(int id) {
        return (int) (packed.values.getLong(id) >>> rightBits);
    }

    int right(int id) {
        return (int) (packed.values.getLong(id) & ~(-1L << rightBits));
    }
}
