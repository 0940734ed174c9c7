package dev.tarn.storage.parquet.encoding;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;

/** The DELTA_BINARY_PACKED encoding: blocks of differences, less their minimum, packed in miniblocks. */
public final class DeltaIntegers {
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK_VALUES = 64;
    private static final int BLOCK_VALUES = MINIBLOCKS * MINIBLOCK_VALUES;

    private DeltaIntegers() {}

    /** Decodes all values into plain ones of 4 or 8 bytes, leaves the source after them, and returns their address. */
    public static long decode(ByteSource source, int count, int valueBytes, Buffer out) {
        long blockValues = source.readVarint();
        long miniblocks = source.readVarint();
        check(
                blockValues > 0 && blockValues <= Integer.MAX_VALUE && miniblocks > 0 && blockValues % miniblocks == 0,
                "a block of deltas has an impossible size");
        int miniblockValues = (int) (blockValues / miniblocks);
        check(source.readVarint() == count, "a page holds another number of deltas than of values");
        long values = out.reserve((long) count * valueBytes);
        long value = source.readZigZag();
        // A value of 4 bytes is stored as a word too: the next one, or the padding, takes the excess.
        Memory.putLong(values, value);
        for (int done = 1; done < count; ) {
            long minimum = source.readZigZag();
            ByteSource widths = source.slice(miniblocks);
            while (done < count && widths.remaining() > 0) {
                int width = widths.readByte();
                check(width <= Long.SIZE, "deltas are packed wider than 64 bits");
                int length = Math.min(miniblockValues, count - done);
                long packed = source.take(BitPacking.bytesFor(length, width));
                source.take(Math.min(
                        source.remaining(),
                        BitPacking.bytesFor(miniblockValues, width) - BitPacking.bytesFor(length, width)));
                long to = values + (long) done * valueBytes;
                for (int i = 0; i < length; i++, to += valueBytes) {
                    value += minimum + BitPacking.get(packed, i, width);
                    Memory.putLong(to, value);
                }
                done += length;
            }
        }
        return values;
    }

    /** Encodes 64-bit slots as values of 4 or 8 bytes, whose differences wrap around at that size. */
    public static void encode(long slots, int count, int valueBytes, Buffer scratch, ByteSink out) {
        out.writeVarint(BLOCK_VALUES);
        out.writeVarint(MINIBLOCKS);
        out.writeVarint(count);
        out.writeZigZag(count == 0 ? 0 : Memory.getLong(slots));
        long deltas = scratch.reserve(8L * BLOCK_VALUES);
        for (int done = 1; done < count; done += BLOCK_VALUES) {
            int length = Math.min(BLOCK_VALUES, count - done);
            long minimum = subtractNeighbours(slots + 8L * done, length, valueBytes == 4, deltas);
            out.writeZigZag(minimum);
            int widths = out.size();
            Memory.putInt(out.allocate(MINIBLOCKS), 0);
            for (int first = 0; first < length; first += MINIBLOCK_VALUES) {
                long miniblock = deltas + 8L * first;
                int values = Math.min(MINIBLOCK_VALUES, length - first);
                int width = subtractMinimum(miniblock, values, minimum);
                Memory.putByte(out.address() + widths + first / MINIBLOCK_VALUES, (byte) width);
                BitPacking.pack(miniblock, values, MINIBLOCK_VALUES, width, out);
            }
        }
    }

    /** Returns the least difference. */
    private static long subtractNeighbours(long slots, int count, boolean narrow, long deltas) {
        long minimum = Long.MAX_VALUE;
        long previous = Memory.getLong(slots - 8);
        for (int i = 0; i < count; i++) {
            long value = Memory.getLong(slots + 8L * i);
            long delta = narrow ? (int) (value - previous) : value - previous;
            Memory.putLong(deltas + 8L * i, delta);
            minimum = Math.min(minimum, delta);
            previous = value;
        }
        return minimum;
    }

    /** Returns the width of the results. */
    private static int subtractMinimum(long deltas, int count, long minimum) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long excess = Memory.getLong(deltas + 8L * i) - minimum;
            Memory.putLong(deltas + 8L * i, excess);
            bits |= excess;
        }
        return BitPacking.widthOf(bits);
    }
}
