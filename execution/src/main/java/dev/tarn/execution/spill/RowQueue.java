package dev.tarn.execution.spill;

import dev.tarn.core.memory.Memory;
import dev.tarn.execution.spill.BlockPool.Block;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The rows that one worker holds for one partition, in order: first those that were spilled, then those in memory. */
public final class RowQueue {
    private static final int SMALLEST_BLOCK = 256;
    private static final int LARGEST_BLOCK = 64 << 10;

    /** Takes rows from the front of a queue until it is full. */
    public interface Taker {
        /** Takes all of some spilled rows, or none if they do not fit. */
        boolean tryLoad(long position, int length, int rows);

        /** Takes rows between two addresses, and returns the address of the first that it left. */
        long add(long start, long end);

        int rowCount();
    }

    private final BlockPool pool;
    private final Runnable onGrowth;
    private final Deque<Stretch> spilled = new ArrayDeque<>(1);
    private final Deque<Block> blocks = new ArrayDeque<>(4);
    private long cursor;
    private long limit;
    private long sealedRows;
    private int unsealedRows;
    private long spilledBytes;
    private long blockBytes;

    /** The queue runs {@code onGrowth} whenever it has taken a block. */
    public RowQueue(BlockPool pool, Runnable onGrowth) {
        this.pool = pool;
        this.onGrowth = onGrowth;
    }

    /** The address for a new last row. */
    public long allocate(long size) {
        if (cursor + size > limit) {
            addBlock(size);
        }
        long row = cursor;
        cursor = row + size;
        unsealedRows++;
        return row;
    }

    public long rowCount() {
        return sealedRows + unsealedRows;
    }

    /** What the rows take, on disk and in blocks. */
    public long byteCount() {
        return spilledBytes + blockBytes;
    }

    /** The rows that were in memory must be used before the pool is next asked for a block. */
    public void moveInto(Taker taker) {
        sealLastBlock();
        for (Stretch next; (next = spilled.peek()) != null; spilled.remove()) {
            if (!taker.tryLoad(next.start(), next.length(), next.rows())) {
                return;
            }
            sealedRows -= next.rows();
            spilledBytes -= next.length();
        }
        for (Block block; (block = blocks.peek()) != null; dropFirstBlock()) {
            int before = taker.rowCount();
            block.start = taker.add(block.start, block.end);
            block.rows -= taker.rowCount() - before;
            sealedRows -= taker.rowCount() - before;
            if (block.start < block.end) {
                return;
            }
        }
    }

    /** Where all rows lie, until the queue next changes. */
    List<Stretch> stretches() {
        sealLastBlock();
        List<Stretch> all = new ArrayList<>(spilled);
        blocks.forEach(block -> all.add(new Stretch(false, block.start, block.used(), block.rows)));
        return all;
    }

    /**
     * Gives up the rows in memory, as bytes for the spill file.
     *
     * @param position where they will lie there
     * @return the position after them
     */
    long spill(long position, List<ByteBuffer> bytes) {
        sealLastBlock();
        long end = position;
        while (!blocks.isEmpty()) {
            int length = 0;
            int rows = 0;
            do {
                Block block = dropFirstBlock();
                bytes.add(Memory.asByteBuffer(block.start, block.used()));
                length += block.used();
                rows += block.rows;
            } while (!blocks.isEmpty() && length + blocks.getFirst().used() <= Stretch.USUAL_BYTES);
            spilled.add(new Stretch(true, end, length, rows));
            end += length;
        }
        spilledBytes += end - position;
        return end;
    }

    /** Blocks grow with the queue, so that thousands of small partitions waste little and a large one takes few. */
    private void addBlock(long rowSize) {
        sealLastBlock();
        long wanted = Math.min(Math.max(blockBytes / 4, SMALLEST_BLOCK), LARGEST_BLOCK);
        Block block = pool.take(Math.max(wanted, rowSize + RowFormat.SLACK));
        blocks.add(block);
        blockBytes += block.size;
        cursor = block.address;
        limit = block.address + block.size - RowFormat.SLACK;
        onGrowth.run();
    }

    private void sealLastBlock() {
        if (unsealedRows > 0) {
            blocks.getLast().end = cursor;
            blocks.getLast().rows += unsealedRows;
            sealedRows += unsealedRows;
            unsealedRows = 0;
        }
    }

    private Block dropFirstBlock() {
        Block block = blocks.remove();
        blockBytes -= block.size;
        pool.giveBack(block);
        if (blocks.isEmpty()) {
            cursor = 0;
            limit = 0;
        }
        return block;
    }
}
