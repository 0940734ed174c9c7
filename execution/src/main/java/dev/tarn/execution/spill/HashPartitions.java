package dev.tarn.execution.spill;

import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.hash.KeyHasher;
import java.util.ArrayList;
import java.util.List;

/** Rows split by a hash of their keys, so that each partition can be joined or aggregated alone. */
public final class HashPartitions implements AutoCloseable {
    /** Each depth takes the next bits of the hash, and after this many they are used up. */
    public static final int MOST_DEPTH = 5;

    private static final int BITS = 6;
    private static final int LEAST_COUNT = 4;

    private final RowSpool spool;
    private final int[] keyColumns;
    private final int shift;
    private final int count;
    private final List<RowSpool.Writer> writers = new ArrayList<>();

    /** The rows have been split {@code depth} times before. With no keys there is one partition. */
    public HashPartitions(List<Type> types, int[] keyColumns, int depth, QueryContext context) {
        this(types, keyColumns, depth, Long.MAX_VALUE, context);
    }

    /** The same for a known number of rows, which get fewer partitions if those would be tiny. */
    public HashPartitions(List<Type> types, int[] keyColumns, int depth, long rowCount, QueryContext context) {
        this.spool = new RowSpool(types, context);
        this.keyColumns = keyColumns;
        this.shift = Long.SIZE - BITS * (depth + 1);
        long wanted = context.settings().get(Setting.DEBUG_SPILL) ? 0 : Long.highestOneBit(rowCount / Batch.CAPACITY);
        this.count = keyColumns.length == 0 ? 1 : (int) Math.max(Math.min(wanted, 1 << BITS), LEAST_COUNT);
    }

    public int count() {
        return count;
    }

    /** A writer with one more partition, numbered {@link #count}, for rows that the caller sets aside. Thread-safe. */
    public synchronized RowSpool.Writer newWriter() {
        RowSpool.Writer writer = spool.newWriter(count + 1);
        writers.add(writer);
        return writer;
    }

    /** For one thread. */
    public Splitter newSplitter() {
        return new Splitter();
    }

    /** Once all rows are written. Thread-safe. */
    public synchronized RowRun rows(int partition) {
        return spool.rows(writers, partition);
    }

    /** Once all rows are written: frees the memory of those that are not yet on disk. */
    public synchronized void spillAll() {
        writers.forEach(RowSpool.Writer::spill);
    }

    @Override
    public void close() {
        spool.close();
    }

    /** Gives the partition of each row, in an array that is the caller's until the next call. */
    public final class Splitter {
        private final KeyHasher hasher = new KeyHasher();
        private final int[] partitions = new int[Batch.CAPACITY];

        private Splitter() {}

        public int[] ofRows(Batch rows) {
            return ofKeys(rows.project(keyColumns));
        }

        public int[] ofKeys(Batch keys) {
            long[] hashes = hasher.hash(keys);
            for (int row = 0; row < keys.rowCount(); row++) {
                partitions[row] = (int) (hashes[row] >>> shift) & (count - 1);
            }
            return partitions;
        }
    }
}
