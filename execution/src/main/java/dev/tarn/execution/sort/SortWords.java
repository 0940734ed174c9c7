package dev.tarn.execution.sort;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Int128;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.plan.SortKey;

/** Spells a value as a sequence of signed 64-bit words that order as the values do. A word is named by its offset. */
public final class SortWords {
    /** What follows the offset of a value's last word. */
    static final int END = -1;

    /** A string's word holds seven bytes, and then how many of them there are, or 8 if more follow. */
    private static final int STRING_BYTES = 7;

    private SortWords() {}

    public static long word(FlatVector values, int slot, int offset) {
        return switch (values.layout()) {
            case LONG -> values.getLong(slot);
            case DOUBLE -> Values.rankOfDouble(values.getDouble(slot));
            case INT128 -> offset == 0 ? values.getHigh(slot) : values.getLow(slot) ^ Long.MIN_VALUE;
            case BYTES -> stringWord(values, slot, offset);
        };
    }

    /** A word that never orders two values of a key wrongly, though it may tie them. */
    public static long firstWord(SortKey key, FlatVector values, int slot) {
        if (values.isNull(slot)) {
            return key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long word = values.layout() == Layout.INT128 ? saturated(values, slot) : word(values, slot, 0);
        return key.descending() ? ~word : word;
    }

    /** Puts the word of {@code slots[i]} in {@code words[i]}. Only a string must not be NULL. */
    static void load(FlatVector values, int[] slots, int from, int to, int offset, boolean descending, long[] words) {
        long flip = descending ? -1 : 0;
        switch (values.layout()) {
            case LONG -> {
                for (int i = from; i < to; i++) {
                    words[i] = values.getLong(slots[i]) ^ flip;
                }
            }
            case BYTES -> {
                for (int i = from; i < to; i++) {
                    words[i] = stringWord(values, slots[i], offset) ^ flip;
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    words[i] = word(values, slots[i], offset) ^ flip;
                }
            }
        }
    }

    static int nextOffset(FlatVector values, int slot, int offset) {
        return switch (values.layout()) {
            case LONG, DOUBLE -> END;
            case INT128 -> offset == 0 ? Long.BYTES : END;
            case BYTES -> values.length(slot) - offset > STRING_BYTES ? offset + STRING_BYTES : END;
        };
    }

    /** How many bytes some strings have in common with a model, given that they have at least {@code known}. */
    static int commonBytes(FlatVector values, int model, int[] slots, int from, int to, int known) {
        long expected = values.address(model);
        int common = values.length(model);
        for (int i = from; i < to && common > known; i++) {
            long address = values.address(slots[i]);
            common = Math.min(common, values.length(slots[i]));
            for (int at = known; at < common; at += Long.BYTES) {
                long difference = Memory.getLong(expected + at) ^ Memory.getLong(address + at);
                if (difference != 0) {
                    common = Math.min(common, at + Long.numberOfTrailingZeros(difference) / Byte.SIZE);
                }
            }
        }
        return common;
    }

    private static long stringWord(FlatVector values, int slot, int offset) {
        long address = values.address(slot) + offset;
        int left = values.length(slot) - offset;
        long bytes = left > STRING_BYTES
                ? (Long.reverseBytes(Memory.getLong(address)) & ~0xFFL) | (STRING_BYTES + 1)
                : Long.reverseBytes(Slices.tail(address, left)) | left;
        return bytes ^ Long.MIN_VALUE;
    }

    private static long saturated(FlatVector values, int slot) {
        long high = values.getHigh(slot);
        return Int128.fitsLong(values.getLow(slot), high) ? values.getLow(slot) : Long.MAX_VALUE ^ (high >> 63);
    }
}
