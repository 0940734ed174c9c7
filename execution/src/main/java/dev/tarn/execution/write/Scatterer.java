package dev.tarn.execution.write;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.BatchConsumer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's end of a write. It copies each row to the queue of its partition, has a queue encoded when it holds a
 * whole group, and spills the others when its share of memory is used up.
 */
final class Scatterer implements BatchConsumer {
    /** Waiting rows get this fraction of the memory limit, or less if the query leaves less. */
    private static final int MEMORY_DIVISOR = 3;

    /** Spilling less than this would not relieve a statement whose memory is held elsewhere. */
    private static final long LEAST_SPILL = 256 << 10;

    private final Encoding encoding;
    private final Partitions partitions;
    private final MemoryBudget budget;
    private final int consumers;
    private final long share;
    private final int parallelism;
    private final int[] storedColumns;
    private final int[] keyColumns;
    private final GroupTable keys;
    private final GroupTable.KeyReader keyReader;
    private final BlockPool pool;
    private final List<RowQueue> fullQueues = new ArrayList<>();
    private final int[] ids = new int[Batch.CAPACITY];
    private final long[] sizes = new long[Batch.CAPACITY];
    private final long[] rows = new long[Batch.CAPACITY];
    private final long[] cursors = new long[Batch.CAPACITY];
    private RowQueue[] queues = new RowQueue[16];
    private int queueCount;

    /**
     * @param consumers how many there are, to share the memory
     * @param parallelism how many partitions it should have encoded at once
     * @param kept memory that lasts until the write is finished
     */
    Scatterer(
            WriteSpec spec,
            Partitions partitions,
            Encoding encoding,
            int consumers,
            int parallelism,
            Cancellation cancellation,
            Arena kept,
            Arena scratch) {
        this.encoding = encoding;
        this.partitions = partitions;
        this.budget = kept.budget();
        this.consumers = consumers;
        this.share = budget.limit() / MEMORY_DIVISOR / consumers;
        this.parallelism = parallelism;
        this.storedColumns = spec.stored().stream().mapToInt(Integer::intValue).toArray();
        this.keyColumns = spec.keys().stream().mapToInt(Integer::intValue).toArray();
        this.keys = new GroupTable(Column.types(spec.keyColumns()), cancellation, scratch);
        this.keyReader = keys.newKeyReader(scratch);
        this.pool = new BlockPool(kept);
    }

    @Override
    public void accept(Batch batch) {
        keys.add(batch.project(keyColumns), ids);
        if (queueCount < keys.size()) {
            addQueues();
        }
        scatter(batch.project(storedColumns));
        long spare = Math.max((budget.limit() - budget.used()) / consumers, LEAST_SPILL);
        if (pool.size() > Math.min(share, spare)) {
            spill(spare < share);
        } else if (fullQueues.size() >= Math.min(parallelism, queueCount)) {
            writeFullQueues();
        }
    }

    private void writeFullQueues() {
        encoding.writeGroups(
                fullQueues.stream().filter(queue -> !queue.shouldPostpone()).toList(), parallelism);
        fullQueues.removeIf(queue -> !queue.fillsGroup());
    }

    private void scatter(Batch batch) {
        encoding.rowFormat().measure(batch, sizes);
        RowQueue[] byId = queues;
        for (int i = 0; i < batch.rowCount(); i++) {
            rows[i] = byId[ids[i]].allocate(sizes[i]);
        }
        encoding.rowFormat().write(batch, rows, sizes, cursors);
    }

    private void addQueues() {
        if (queues.length < keys.size()) {
            queues = Arrays.copyOf(queues, 2 * keys.size());
        }
        Batch added = keyReader.readRange(queueCount, keys.size() - queueCount);
        for (int row = 0; row < added.rowCount(); row++) {
            List<@Nullable Object> key = new ArrayList<>(keyColumns.length);
            for (int column = 0; column < keyColumns.length; column++) {
                key.add(added.column(column).get(row));
            }
            PartitionWriter partition = partitions.writerFor(key);
            RowQueue queue = new RowQueue(partition, pool, encoding.limits(), fullQueues);
            partition.adopt(queue);
            queues[queueCount++] = queue;
        }
    }

    private void spill(boolean scarce) {
        List<RowQueue> all = Arrays.asList(queues).subList(0, queueCount);
        encoding.writeGroups(all.stream().filter(RowQueue::fillsGroup).toList(), parallelism);
        fullQueues.clear();
        encoding.spillFile().spill(all);
        pool.reset(scarce ? 0 : share + share / 4);
    }
}
