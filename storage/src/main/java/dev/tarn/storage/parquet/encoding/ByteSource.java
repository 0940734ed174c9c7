package dev.tarn.storage.parquet.encoding;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Memory;

/** A cursor over untrusted bytes in a padded buffer. It hands out no address beyond their end. */
public final class ByteSource {
    private long position;
    private final long end;

    public ByteSource(long address, long length) {
        this.position = address;
        this.end = address + length;
    }

    public long position() {
        return position;
    }

    public long remaining() {
        return end - position;
    }

    /** Passes over that many bytes, and returns their address. */
    public long take(long length) {
        check(length >= 0 && length <= end - position, "its data ends early");
        long start = position;
        position += length;
        return start;
    }

    public ByteSource slice(long length) {
        return new ByteSource(take(length), length);
    }

    /** The bytes that follow a 32-bit length. */
    public ByteSource slicePrefixed() {
        return slice(readInt());
    }

    public int readByte() {
        return Memory.getByte(take(1)) & 0xFF;
    }

    public int readInt() {
        return Memory.getInt(take(4));
    }

    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            long next = readByte();
            value |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new CorruptDataException("a number has too many bytes");
    }

    public long readZigZag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
