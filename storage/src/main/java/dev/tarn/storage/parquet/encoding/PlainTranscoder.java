package dev.tarn.storage.parquet.encoding;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Rewrites a page's values as PLAIN, so that picking and converting them is written for that encoding alone. */
public final class PlainTranscoder {
    private final Buffer plain;
    private final Buffer prefixLengths;
    private final Buffer suffixLengths;

    public PlainTranscoder(Arena arena) {
        this.plain = arena.newBuffer();
        this.prefixLengths = arena.newBuffer();
        this.suffixLengths = arena.newBuffer();
    }

    /**
     * The result is valid until the next call, and while the source is.
     *
     * @param valueBytes the size of a value, where the type has one
     */
    public ByteSource toPlain(ByteSource source, Encoding encoding, int count, Type type, int valueBytes) {
        if (encoding == Encoding.PLAIN) {
            return source;
        }
        if (encoding == Encoding.RLE && type == Type.BOOLEAN) {
            long bitmap = new HybridDecoder(source.slicePrefixed(), 1, count).toBitmap(1, plain);
            return new ByteSource(bitmap, BitPacking.bytesFor(count, 1));
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
            return new ByteSource(DeltaIntegers.decode(source, count, valueBytes, plain), (long) count * valueBytes);
        }
        if (encoding == Encoding.BYTE_STREAM_SPLIT && valueBytes > 0) {
            return joinStreams(source, count, valueBytes);
        }
        boolean sharesPrefixes = encoding == Encoding.DELTA_BYTE_ARRAY;
        if ((sharesPrefixes || encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY)
                && (type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY)) {
            return joinStrings(source, count, sharesPrefixes, valueBytes);
        }
        throw new CorruptDataException("values of the type " + type + " cannot have the encoding " + encoding);
    }

    private ByteSource joinStreams(ByteSource source, int count, int valueBytes) {
        long length = (long) count * valueBytes;
        check(source.remaining() == length, "the byte streams of a page do not match its number of values");
        long values = plain.reserve(length);
        int done = valueBytes == Long.BYTES ? joinWords(source.position(), count, values) : 0;
        for (int stream = 0; stream < valueBytes; stream++) {
            long from = source.take(count);
            for (int i = done; i < count; i++) {
                Memory.putByte(values + (long) i * valueBytes + stream, Memory.getByte(from + i));
            }
        }
        return new ByteSource(values, length);
    }

    /** Joins values of eight bytes eight at a time, by transposing their bytes. Returns how many it has joined. */
    private static int joinWords(long streams, int count, long values) {
        int whole = count & -8;
        for (int i = 0; i < whole; i += 8) {
            long to = values + 8L * i;
            for (int pair = 0; pair < 4; pair++) {
                long from = streams + (long) pair * count + i;
                swap(from, from + 4L * count, to + 8L * pair, 32, 0x00000000FFFFFFFFL);
            }
            for (int pair = 0; pair < 4; pair++) {
                long at = to + 8L * (pair + (pair & 2));
                swap(at, at + 16, at, 16, 0x0000FFFF0000FFFFL);
            }
            for (long at = to; at < to + 64; at += 16) {
                swap(at, at + 8, at, 8, 0x00FF00FF00FF00FFL);
            }
        }
        return whole;
    }

    /** Trades the high parts of one word for the low parts of another, and stores the two as many bytes apart as a part has bits. */
    private static void swap(long first, long second, long to, int bits, long lowParts) {
        long low = Memory.getLong(first);
        long high = Memory.getLong(second);
        long difference = ((low >>> bits) ^ high) & lowParts;
        Memory.putLong(to, low ^ (difference << bits));
        Memory.putLong(to + bits, high ^ difference);
    }

    private ByteSource joinStrings(ByteSource source, int count, boolean sharesPrefixes, int fixedLength) {
        long prefixes = sharesPrefixes ? DeltaIntegers.decode(source, count, 4, prefixLengths) : 0;
        long suffixes = DeltaIntegers.decode(source, count, 4, suffixLengths);
        int headerBytes = fixedLength == 0 ? 4 : 0;
        long total = (long) headerBytes * count;
        long suffixTotal = 0;
        long length = 0;
        for (int i = 0; i < count; i++) {
            int prefix = sharesPrefixes ? Memory.getInt(prefixes + 4L * i) : 0;
            int suffix = Memory.getInt(suffixes + 4L * i);
            check(prefix >= 0 && prefix <= length && suffix >= 0, "a string has an impossible length");
            length = (long) prefix + suffix;
            total += length;
            suffixTotal += suffix;
            check(fixedLength == 0 || length == fixedLength, "a value is not of the column's fixed length");
            check(total <= Integer.MAX_VALUE, "the strings of a page take over 2 GB");
        }
        long from = source.take(suffixTotal);
        long values = plain.reserve(total);
        long to = values;
        long previous = values;
        for (int i = 0; i < count; i++) {
            int prefix = sharesPrefixes ? Memory.getInt(prefixes + 4L * i) : 0;
            int suffix = Memory.getInt(suffixes + 4L * i);
            Memory.putInt(to, prefix + suffix);
            to += headerBytes;
            Memory.copy(previous, to, prefix);
            Memory.copyLoosely(from, to + prefix, suffix);
            previous = to;
            from += suffix;
            to += prefix + suffix;
        }
        return new ByteSource(values, total);
    }
}
