package dev.tarn.core.memory;

import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/** An Arrow buffer that is reused and grows on demand. Its content starts undefined, and growing may move it. */
public final class Buffer {
    /** This many bytes past the capacity can be read and written, so that loops may step a word at a time. */
    public static final int PADDING = 32;

    private static final long LEAST_TO_LEAP = 128 << 10;
    private static final int LEAP = 4;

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
            long newCapacity = Math.max(size, kept > 0 && canLeap() ? LEAP * capacity : capacity + capacity / 2);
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

    /** Memory that is never touched costs nothing but budget, so while that is plentiful, it pays to copy seldom. */
    private boolean canLeap() {
        MemoryBudget budget = arena.budget();
        return capacity >= LEAST_TO_LEAP && budget.used() + LEAP * capacity < budget.limit() / 8;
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
