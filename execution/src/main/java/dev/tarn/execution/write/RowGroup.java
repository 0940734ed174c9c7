package dev.tarn.execution.write;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Pages;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.spill.RowFormat;
import dev.tarn.execution.spill.RowQueue;
import dev.tarn.execution.spill.SpillFile;
import dev.tarn.storage.format.Encoder;
import java.util.List;

/** Waiting rows on their way back into columns, and the encoder that takes them. Reused, by one thread at a time. */
final class RowGroup implements RowQueue.Taker {
    /** So many rows stay in the processor's cache while each of their columns is read. */
    private static final int STEP = 512;

    private final RowFormat format;
    private final GroupLimits limits;
    private final SpillFile spillFile;
    private final Encoder encoder;
    private final List<FlatVector> vectors;
    private final Pages loaded;
    private final long[] unread = new long[STEP];
    private final long[] cursors = new long[STEP];
    private int unreadCount;
    private int rowCount;
    private long rowBytes;

    RowGroup(
            List<Type> types, RowFormat format, GroupLimits limits, SpillFile spillFile, Encoder encoder, Arena arena) {
        this.format = format;
        this.limits = limits;
        this.spillFile = spillFile;
        this.encoder = encoder;
        this.vectors = types.stream().map(type -> new FlatVector(type, arena)).toList();
        this.loaded = new Pages(arena);
    }

    Encoder encoder() {
        return encoder;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public long add(long start, long end) {
        long row = start;
        while (row < end && (rowCount == 0 || !limits.areReached(rowCount, rowBytes))) {
            row = addRow(row);
        }
        return row;
    }

    @Override
    public boolean tryLoad(long position, int length, int rows) {
        if (rowCount > 0 && limits.areReached(rowCount + rows - 1L, rowBytes + length)) {
            return false;
        }
        long row = loaded.allocate(length);
        spillFile.read(position, row, length);
        for (int i = 0; i < rows; i++) {
            row = addRow(row);
        }
        return true;
    }

    List<FlatVector> columns() {
        readRows();
        return vectors;
    }

    void clear() {
        vectors.forEach(vector -> vector.reset(0));
        // Runs differ in length, and pages that each grew to the longest would add up to far more than a group.
        if (loaded.capacity() > limits.bytes()) {
            loaded.release();
        } else {
            loaded.clear();
        }
        rowCount = 0;
        rowBytes = 0;
    }

    private long addRow(long row) {
        if (unreadCount == STEP) {
            readRows();
        }
        int size = RowFormat.sizeOf(row);
        unread[unreadCount++] = row;
        rowCount++;
        rowBytes += size;
        return row + size;
    }

    private void readRows() {
        format.read(unread, unreadCount, vectors, rowCount - unreadCount, cursors);
        unreadCount = 0;
    }
}
