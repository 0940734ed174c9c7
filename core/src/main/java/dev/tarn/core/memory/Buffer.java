package dev.tarn.core.memory;

import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/** An Arrow buffer that is reused and grows on demand. Its content starts undefined, and growing may move it. */
public final class Buffer {
    /** This many bytes past the capacity can be read and written, so that loops may step a word at a time. */
    public static final int PADDING = 32;

    private final Arena arena;
    private @Nullable ArrowBuf memory;
    private long address;
    private long capacity = -1;

    Buffer(Arena arena) {
        this.arena = arena;
    }

    public long address() {
        return address;
    }

    public long capacity() {
        return Math.max(capacity, 0);
    }

    /** Makes room for {@code size} bytes, dropping the content, and returns the address. */
    public long reserve(long size) {
        return grow(size, 0);
    }

    /** Makes room for {@code size} bytes, keeping the first {@code kept}, and returns the address. */
    public long grow(long size, long kept) {
        if (size > capacity) {
            long newCapacity = Math.max(size, capacity + capacity / 2);
            if (kept == 0) {
                release();
            }
            ArrowBuf larger = arena.allocate(newCapacity + PADDING);
            Memory.copy(address, larger.memoryAddress(), kept);
            release();
            memory = larger;
            address = larger.memoryAddress();
            capacity = newCapacity;
        }
        return address;
    }

    /** Frees the memory before the arena does. The buffer can be used again. */
    public void release() {
        if (memory != null) {
            arena.free(memory);
            memory = null;
            address = 0;
            capacity = -1;
        }
    }
}
