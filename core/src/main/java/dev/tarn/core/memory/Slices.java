package dev.tarn.core.memory;

/** Comparing and hashing byte ranges, a word at a time. Reads up to 7 bytes into a buffer's padding. */
public final class Slices {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Strings of up to three words are read as three that overlap, because a loop's end would be mispredicted. */
    private static final int THREE_WORDS = 24;

    private Slices() {}

    public static boolean equal(long left, int leftLength, long right, int rightLength) {
        if (leftLength != rightLength) {
            return false;
        }
        if (leftLength >= 8 && leftLength <= THREE_WORDS) {
            int middle = (leftLength - 8) / 2;
            int last = leftLength - 8;
            return ((Memory.getLong(left) ^ Memory.getLong(right))
                            | (Memory.getLong(left + middle) ^ Memory.getLong(right + middle))
                            | (Memory.getLong(left + last) ^ Memory.getLong(right + last)))
                    == 0;
        }
        int i = 0;
        for (; i + 8 <= leftLength; i += 8) {
            if (Memory.getLong(left + i) != Memory.getLong(right + i)) {
                return false;
            }
        }
        return tail(left + i, leftLength - i) == tail(right + i, leftLength - i);
    }

    /** Orders by unsigned bytes. */
    public static int compare(long left, int leftLength, long right, int rightLength) {
        int common = Math.min(leftLength, rightLength);
        for (int i = 0; i < common; i += 8) {
            long difference = Memory.getLong(left + i) ^ Memory.getLong(right + i);
            if (difference != 0) {
                int at = i + (Long.numberOfTrailingZeros(difference) >>> 3);
                if (at < common) {
                    return Byte.compareUnsigned(Memory.getByte(left + at), Memory.getByte(right + at));
                }
            }
        }
        return Integer.compare(leftLength, rightLength);
    }

    public static long hash(long address, int length) {
        long hash = length;
        if (length >= 8 && length <= THREE_WORDS) {
            hash = mix(hash ^ Memory.getLong(address));
            hash = mix(hash ^ Memory.getLong(address + (length - 8) / 2));
            return mix(hash ^ Memory.getLong(address + length - 8));
        }
        int i = 0;
        for (; i + 8 <= length; i += 8) {
            hash = mix(hash ^ Memory.getLong(address + i));
        }
        return mix(hash ^ tail(address + i, length - i));
    }

    /** Spreads a word over all 64 bits. */
    public static long mix(long word) {
        return (word * MULTIPLIER) ^ Math.multiplyHigh(word, MULTIPLIER);
    }

    /** The first 0 to 7 bytes as a zero-extended word. */
    public static long tail(long address, int length) {
        return length == 0 ? 0 : Memory.getLong(address) & ~(-1L << (length << 3));
    }
}
