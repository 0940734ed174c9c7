package dev.tarn.storage.parquet.encoding;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import java.util.Arrays;

/** Reads the RLE encoding, a mix of repeated and bit-packed runs, forwards. Runs that nobody wants are not unpacked. */
public final class HybridDecoder {
    private final ByteSource source;
    private final int width;
    private final int valueCount;
    private int runStart;
    private int runEnd;
    private boolean repeated;
    private int repeatedValue;
    private long packed;

    public HybridDecoder(ByteSource source, int width, int valueCount) {
        check(width <= Integer.SIZE, "values are packed wider than 32 bits");
        this.source = source;
        this.width = width;
        this.valueCount = valueCount;
    }

    /** The picks must lie after those of the last call. */
    public void read(Picks picks, int[] out, int offset) {
        if (picks.isDense()) {
            readRange(picks.get(0), picks.count(), out, offset);
            return;
        }
        int count = picks.count();
        for (int i = 0; i < count; ) {
            seek(picks.get(i));
            i = readWithinRun(picks, i, out, offset);
        }
    }

    /** Whether one run of ones covers all values, as the levels of a page without NULLs do. Reads no more than it. */
    public boolean isAllOnes() {
        seek(0);
        return repeated && repeatedValue == 1 && runEnd == valueCount;
    }

    /** Expands all values, of one bit each, into whole words with zeros at the end, and returns their address. */
    public long toBitmap(Buffer buffer) {
        long length = ((valueCount + 63L) >>> 6) << 3;
        long bitmap = buffer.reserve(length);
        Memory.fill(bitmap, length, (byte) 0);
        for (int index = 0; index < valueCount; ) {
            seek(index);
            check(!repeated || repeatedValue <= 1, "a level or a boolean is neither 0 nor 1");
            int count = Math.min(runEnd - index, Long.SIZE - (index & 63));
            long bits = repeated ? -repeatedValue : packedWord(index - runStart);
            long word = bitmap + 8L * (index >>> 6);
            Memory.putLong(word, Memory.getLong(word) | ((bits & (-1L >>> -count)) << index));
            index += count;
        }
        return bitmap;
    }

    private long packedWord(int bit) {
        return (BitPacking.wordAt(packed, bit) & 0xFFFFFFFFL) | (BitPacking.wordAt(packed, bit + 32L) << 32);
    }

    private void readRange(int first, int count, int[] out, int offset) {
        for (int done = 0; done < count; ) {
            int index = first + done;
            seek(index);
            int length = Math.min(count - done, runEnd - index);
            if (repeated) {
                Arrays.fill(out, offset + done, offset + done + length, repeatedValue);
            } else {
                BitPacking.unpack(packed, index - runStart, length, width, out, offset + done);
            }
            done += length;
        }
    }

    /** Returns the first pick beyond the run. */
    private int readWithinRun(Picks picks, int first, int[] out, int offset) {
        int count = picks.count();
        int i = first;
        if (repeated) {
            for (; i < count && picks.get(i) < runEnd; i++) {
                out[offset + i] = repeatedValue;
            }
            return i;
        }
        int mask = (int) ((1L << width) - 1);
        for (; i < count && picks.get(i) < runEnd; i++) {
            out[offset + i] = (int) BitPacking.wordAt(packed, (long) (picks.get(i) - runStart) * width) & mask;
        }
        return i;
    }

    private void seek(int index) {
        assert index < valueCount;
        while (index >= runEnd) {
            nextRun();
        }
    }

    private void nextRun() {
        long header = source.readVarint();
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        repeated = (header & 1) == 0;
        runStart = runEnd;
        if (repeated) {
            repeatedValue = (int) BitPacking.get(source.take((width + 7) >>> 3), 0, (width + 7) & ~7);
            check(repeatedValue >= 0, "a repeated value is negative");
            runEnd += (int) Math.min(length, valueCount - runStart);
        } else {
            // Some writers leave out the padding of the last run.
            runEnd += (int) Math.min(8 * length, valueCount - runStart);
            packed = source.take(BitPacking.bytesFor(runEnd - runStart, width));
        }
    }
}
