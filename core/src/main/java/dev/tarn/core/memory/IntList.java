package dev.tarn.core.memory;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.Arrays;

/** An array of integers that is reused and grows on demand, charged to an arena. */
public final class IntList {
    private static final int MOST = 1 << 30;

    private final Arena arena;
    private int[] array = new int[0];

    public IntList(Arena arena) {
        this.arena = arena;
    }

    public int[] array() {
        return array;
    }

    /** Makes room for that many, keeping the content, and returns the array. */
    public int[] reserve(long size) {
        if (size > array.length) {
            if (size > MOST) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED, "The arrays of one batch of rows have over 2^30 items");
            }
            int length = (int) Math.max(size, Math.min(2L * array.length, MOST));
            arena.charge((long) Integer.BYTES * (length - array.length));
            array = Arrays.copyOf(array, length);
        }
        return array;
    }
}
