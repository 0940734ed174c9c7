package dev.tarn.storage.parquet.encoding;

import dev.tarn.core.memory.Memory;

/** Writes the RLE encoding, a mix of repeated and bit-packed runs. */
public final class HybridEncoder {
    /** Shorter repeats are packed, since a reader pays more for each run than their bits cost. */
    private static final int SHORTEST_REPEAT = 32;

    private HybridEncoder() {}

    /** Encodes 64-bit slots that fit the width. */
    public static void write(long slots, int count, int width, ByteSink out) {
        int written = 0;
        int at = 0;
        while (at + SHORTEST_REPEAT <= count) {
            int length = repeatLength(slots, at, count);
            if (length < SHORTEST_REPEAT) {
                // A packed run holds whole groups of eight.
                at += SHORTEST_REPEAT;
                continue;
            }
            writePacked(slots + 8L * written, at - written, width, out);
            writeRepeated(Memory.getLong(slots + 8L * at), length, width, out);
            at += length;
            written = at;
        }
        writePacked(slots + 8L * written, count - written, width, out);
    }

    public static void writeRepeated(long value, int count, int width, ByteSink out) {
        out.writeVarint((long) count << 1);
        Memory.putLong(out.allocate(BitPacking.bytesFor(1, width)), value);
    }

    /** Encodes the bits of a bitmap, from {@code first} on, as values of width 1. */
    public static void writeBits(long bitmap, int first, int count, ByteSink out) {
        int groups = (count + 7) >>> 3;
        out.writeVarint((long) groups << 1 | 1);
        long to = out.allocate(groups);
        for (int i = 0; i < groups; i += 4) {
            long wanted = (1L << Math.min(count - 8 * i, 32)) - 1;
            Memory.putInt(to + i, (int) (BitPacking.wordAt(bitmap, first + 8L * i) & wanted));
        }
    }

    private static void writePacked(long slots, int count, int width, ByteSink out) {
        if (count > 0) {
            int groups = (count + 7) >>> 3;
            out.writeVarint((long) groups << 1 | 1);
            BitPacking.pack(slots, count, 8 * groups, width, out);
        }
    }

    private static int repeatLength(long slots, int start, int count) {
        long value = Memory.getLong(slots + 8L * start);
        int end = start + 1;
        while (end < count && Memory.getLong(slots + 8L * end) == value) {
            end++;
        }
        return end - start;
    }
}
