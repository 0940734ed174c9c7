package dev.tarn.execution.write;

import dev.tarn.core.memory.Memory;
import dev.tarn.execution.write.BlockPool.Block;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The rows that one worker holds for one partition, in order: first those that were spilled, then those in memory. */
final class RowQueue {
    private static final int SMALLEST_BLOCK = 256;
    private static final int LARGEST_BLOCK = 64 << 10;
    private static final int MAX_POSTPONED_GROUPS = 8;

    private record Spilled(long position, int length, int rows) {}

    private final PartitionWriter partition;
    private final BlockPool pool;
    private final GroupLimits limits;
    private final List<RowQueue> fullQueues;
    private final Deque<Spilled> spilled = new ArrayDeque<>(1);
    private final Deque<Block> blocks = new ArrayDeque<>(4);
    private long cursor;
    private long limit;
    private long rows;
    private long spilledRows;
    private long spilledBytes;
    private long blockBytes;
    private boolean announced;

    /** The queue adds itself to {@code fullQueues} soon after it has the rows for a group. */
    RowQueue(PartitionWriter partition, BlockPool pool, GroupLimits limits, List<RowQueue> fullQueues) {
        this.partition = partition;
        this.pool = pool;
        this.limits = limits;
        this.fullQueues = fullQueues;
    }

    /** The address for a new last row. */
    long allocate(long size) {
        if (cursor + size > limit) {
            addBlock(size);
        }
        long row = cursor;
        cursor = row + size;
        rows++;
        return row;
    }

    boolean isEmpty() {
        return rows == 0;
    }

    boolean fillsGroup() {
        return rows > 0 && limits.areReached(rows, spilledBytes + blockBytes);
    }

    /** Whether the worker had better go on with its input, since another is writing to this partition. */
    boolean shouldPostpone() {
        return partition.isBusy()
                && !limits.areReached(rows / MAX_POSTPONED_GROUPS, (spilledBytes + blockBytes) / MAX_POSTPONED_GROUPS);
    }

    /** Writes as many whole groups as there are. */
    void writeGroups(RowGroup group) {
        while (fillsGroup()) {
            moveInto(group);
            partition.write(group, false);
        }
        announced = false;
    }

    /** Moves rows into the group until it is full. They must be written before the pool is asked for a block. */
    void moveInto(RowGroup group) {
        for (Spilled next; (next = spilled.peek()) != null; spilled.remove()) {
            if (!group.tryLoad(next.position, next.length, next.rows)) {
                return;
            }
            rows -= next.rows;
            spilledRows -= next.rows;
            spilledBytes -= next.length;
        }
        sealLastBlock();
        int before = group.rowCount();
        for (Block block; (block = blocks.peek()) != null; ) {
            block.start = group.add(block.start, block.end);
            if (block.start < block.end) {
                break;
            }
            dropFirstBlock();
        }
        rows -= group.rowCount() - before;
    }

    /**
     * Gives up the rows in memory, which must be fewer than a group, as bytes for the spill file.
     *
     * @param position where they will lie there
     * @return the position after them
     */
    long spill(long position, List<ByteBuffer> bytes) {
        sealLastBlock();
        int length = 0;
        while (!blocks.isEmpty()) {
            Block block = dropFirstBlock();
            int used = (int) (block.end - block.start);
            bytes.add(Memory.asByteBuffer(block.start, used));
            length += used;
        }
        if (length > 0) {
            spilled.add(new Spilled(position, length, (int) (rows - spilledRows)));
            spilledRows = rows;
            spilledBytes += length;
        }
        return position + length;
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
        if (!announced && fillsGroup()) {
            announced = true;
            fullQueues.add(this);
        }
    }

    private void sealLastBlock() {
        if (!blocks.isEmpty()) {
            blocks.getLast().end = cursor;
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
