package dev.tarn.execution.spill;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Pages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** One worker's memory for waiting rows, in blocks whose sizes are powers of two, so that a freed one fits again. */
public final class BlockPool {
    private static final int LARGEST_POWER = 30;

    /** Holds whole rows from {@code start} up to {@code end}. */
    static final class Block {
        final long address;
        final int size;
        long start;
        long end;
        int rows;

        private Block(long address, int size) {
            this.address = address;
            this.size = size;
        }

        int used() {
            return (int) (end - start);
        }
    }

    private final Pages pages;
    private final List<Deque<Block>> freeByPower = Stream.<Deque<Block>>generate(ArrayDeque::new)
            .limit(LARGEST_POWER + 1)
            .toList();
    private long carved;

    public BlockPool(Arena arena) {
        this.pages = new Pages(arena);
    }

    /** An empty block of at least this size. */
    synchronized Block take(long size) {
        int power = Long.SIZE - Long.numberOfLeadingZeros(size - 1);
        if (power > LARGEST_POWER) {
            throw new TarnException(ErrorCode.LIMIT_EXCEEDED, "A row of more than 1 GB cannot be written or spilled");
        }
        Block block = freeByPower.get(power).poll();
        if (block == null) {
            block = new Block(pages.allocate(1 << power), 1 << power);
            carved += block.size;
        }
        block.start = block.address;
        block.end = block.address;
        block.rows = 0;
        return block;
    }

    /** The content stays until the next {@link #take}. */
    synchronized void giveBack(Block block) {
        freeByPower.get(Integer.numberOfTrailingZeros(block.size)).push(block);
    }

    /** The bytes of all blocks since the last reset, in use or free. */
    public synchronized long size() {
        return carved;
    }

    /** Starts afresh when no block is in use, which lets the memory serve blocks of other sizes. */
    public synchronized void reset(long bytesToKeep) {
        freeByPower.forEach(Deque::clear);
        carved = 0;
        if (pages.capacity() > bytesToKeep) {
            pages.release();
        } else {
            pages.clear();
        }
    }
}
