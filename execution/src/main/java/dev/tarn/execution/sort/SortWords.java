package dev.tarn.execution.sort;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.FlatVector;

/** Spells a value as a sequence of signed 64-bit words that order as the values do. */
public final class SortWords {
    /** A string's word holds seven bytes, and then how many of them there are, or 8 if more follow. */
    private static final int STRING_BYTES = 7;

    private SortWords() {}

    public static long word(FlatVector values, int slot, int depth) {
        return switch (values.layout()) {
            case LONG -> values.getLong(slot);
            case DOUBLE -> Values.rankOfDouble(values.getDouble(slot));
            case INT128 -> depth == 0 ? values.getHigh(slot) : values.getLow(slot) ^ Long.MIN_VALUE;
            case BYTES -> {
                long address = values.address(slot) + (long) depth * STRING_BYTES;
                int left = values.length(slot) - depth * STRING_BYTES;
                long bytes = left > STRING_BYTES
                        ? (Long.reverseBytes(Memory.getLong(address)) & ~0xFFL) | (STRING_BYTES + 1)
                        : Long.reverseBytes(Slices.tail(address, left)) | left;
                yield bytes ^ Long.MIN_VALUE;
            }
        };
    }

    static boolean hasWordAfter(FlatVector values, int slot, int depth) {
        return switch (values.layout()) {
            case LONG, DOUBLE -> false;
            case INT128 -> depth == 0;
            case BYTES -> values.length(slot) > (depth + 1L) * STRING_BYTES;
        };
    }
}
