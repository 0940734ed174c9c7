package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Values;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.metadata.Leaf;
import org.apache.parquet.format.Type;

/** Picks PLAIN values into slots: a long for a boolean, an integer or a short decimal, a double for a float, a view for bytes. */
final class PlainValues {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private final Type physical;
    private final int valueBytes;
    private final boolean shortDecimals;
    private final long start;
    private final long end;
    private long nextString;
    private int nextStringIndex;

    /** Fails unless the source is long enough for that many values, so the count is safe to allocate for. */
    PlainValues(ByteSource source, int count, Leaf leaf) {
        this.physical = leaf.physical();
        this.valueBytes = leaf.valueBytes();
        this.shortDecimals = leaf.isShortBigEndian();
        long leastBytes = switch (physical) {
            case BOOLEAN -> BitPacking.bytesFor(count, 1);
            case BYTE_ARRAY -> 4L * count;
            default -> (long) valueBytes * count;
        };
        check(count >= 0 && leastBytes <= source.remaining(), "a page is too short for its values");
        this.start = source.position();
        this.end = start + source.remaining();
        this.nextString = start;
    }

    /** There is at least one pick, and they lie after those of the last call. */
    void read(Picks picks, long slots) {
        switch (physical) {
            case INT64, DOUBLE -> readWords(picks, slots);
            case INT32 -> readInts(picks, slots);
            case BYTE_ARRAY -> readStrings(picks, slots);
            case FIXED_LEN_BYTE_ARRAY -> {
                if (shortDecimals) {
                    readShortDecimals(picks, slots);
                } else {
                    readFixedStrings(picks, slots);
                }
            }
            case FLOAT -> readFloats(picks, slots);
            case BOOLEAN -> readBooleans(picks, slots);
            case INT96 -> readLegacyTimestamps(picks, slots);
        }
    }

    private void readWords(Picks picks, long slots) {
        int count = picks.count();
        if (picks.isDense()) {
            Memory.copy(start + 8L * picks.get(0), slots, 8L * count);
            return;
        }
        int[] numbers = picks.numbers();
        int from = picks.from();
        long base = start + 8L * picks.shift();
        for (int i = 0; i < count; i++) {
            Memory.putLong(slots + 8L * i, Memory.getLong(base + 8L * numbers[from + i]));
        }
    }

    private void readInts(Picks picks, long slots) {
        int count = picks.count();
        int[] numbers = picks.numbers();
        int from = picks.from();
        long base = start + 4L * picks.shift();
        for (int i = 0; i < count; i++) {
            Memory.putLong(slots + 8L * i, Memory.getInt(base + 4L * numbers[from + i]));
        }
    }

    private void readStrings(Picks picks, long slots) {
        int count = picks.count();
        int[] numbers = picks.numbers();
        int from = picks.from();
        int shift = picks.shift();
        long limit = end;
        long at = nextString;
        int index = nextStringIndex;
        // Every string is stored, and only a picked one kept, so that the selection causes no branch to mispredict.
        for (int i = 0; i < count; index++) {
            long length = Integer.toUnsignedLong(Memory.getInt(at));
            Memory.putLong(slots + 16L * i, at + 4);
            Memory.putLong(slots + 16L * i + 8, length);
            at += 4 + length;
            check(at <= limit, "a string reaches beyond its page");
            i += (numbers[from + i] + shift - index - 1) >>> 31;
        }
        nextString = at;
        nextStringIndex = index;
    }

    private void readFixedStrings(Picks picks, long slots) {
        for (int i = 0; i < picks.count(); i++) {
            Memory.putLong(slots + 16L * i, start + (long) valueBytes * picks.get(i));
            Memory.putLong(slots + 16L * i + 8, valueBytes);
        }
    }

    private void readShortDecimals(Picks picks, long slots) {
        int count = picks.count();
        int[] numbers = picks.numbers();
        int from = picks.from();
        long width = valueBytes;
        long base = start + width * picks.shift();
        for (int i = 0; i < count; i++) {
            long word = Long.reverseBytes(Memory.getLong(base + width * numbers[from + i]));
            Memory.putLong(slots + 8L * i, word >> (Long.SIZE - 8 * width));
        }
    }

    private void readFloats(Picks picks, long slots) {
        for (int i = 0; i < picks.count(); i++) {
            Memory.putDouble(slots + 8L * i, Float.intBitsToFloat(Memory.getInt(start + 4L * picks.get(i))));
        }
    }

    private void readBooleans(Picks picks, long slots) {
        for (int i = 0; i < picks.count(); i++) {
            Memory.putLong(slots + 8L * i, BitPacking.wordAt(start, picks.get(i)) & 1);
        }
    }

    /** Spark lets far dates wrap around as it writes them, and wrapping here too brings them back. */
    private void readLegacyTimestamps(Picks picks, long slots) {
        for (int i = 0; i < picks.count(); i++) {
            long value = start + 12L * picks.get(i);
            long days = Memory.getInt(value + 8) - JULIAN_DAY_OF_EPOCH;
            Memory.putLong(slots + 8L * i, days * Values.MICROS_PER_DAY + Math.floorDiv(Memory.getLong(value), 1000));
        }
    }
}
