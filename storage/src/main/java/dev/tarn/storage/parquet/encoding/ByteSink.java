package dev.tarn.storage.parquet.encoding;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;

/** Off-heap bytes that grow at the end. Growing moves them, so an address lasts only until the next write. */
public final class ByteSink {
    private static final int FIRST_CAPACITY = 1 << 12;

    private final Buffer buffer;
    private int size;

    public ByteSink(Arena arena) {
        this.buffer = arena.newBuffer();
    }

    public long address() {
        return buffer.address();
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Returns the address of room for that many more bytes, and a buffer's padding. {@link #advance} keeps them. */
    public long reserve(long length) {
        return buffer.grow(Math.max(size + length, FIRST_CAPACITY), size) + size;
    }

    public void advance(long length) {
        size = Math.toIntExact(size + length);
    }

    /** Adds bytes for the caller to fill, and returns their address. */
    public long allocate(long length) {
        long address = reserve(length);
        advance(length);
        return address;
    }

    public void write(long address, int length) {
        Memory.copy(address, allocate(length), length);
    }

    public void writeByte(int value) {
        Memory.putByte(allocate(1), (byte) value);
    }

    public void writeInt(int value) {
        Memory.putInt(allocate(4), value);
    }

    public void writeVarint(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            writeByte((int) rest | 0x80);
        }
        writeByte((int) rest);
    }

    public void writeZigZag(long value) {
        writeVarint((value << 1) ^ (value >> 63));
    }
}
