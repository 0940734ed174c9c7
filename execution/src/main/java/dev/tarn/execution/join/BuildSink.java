package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowCollector;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.WorkerStates;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.spill.MemoryShare;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Collects a join's build side: in memory, each worker on its own, until the join would not fit; then all on disk. */
final class BuildSink implements Sink, AutoCloseable {
    /** What an index can hold, with room for the batches that are under way. */
    static final int MOST_ROWS = 1 << 28;

    private final PlanNode.Join join;
    private final QueryContext context;
    private final MemoryShare share;
    private final SpilledSide spilled;
    private final WorkerStates<Worker> workers = new WorkerStates<>(Worker::new);
    private final AtomicLong heldRows = new AtomicLong();
    private final AtomicLong heldBytes = new AtomicLong();
    private volatile boolean spilling;

    BuildSink(PlanNode.Join join, QueryContext context) {
        this.join = join;
        this.context = context;
        this.share = new MemoryShare(context);
        this.spilled = SpilledSide.ofBuild(join, 0, context);
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        return workers.take(scratch);
    }

    boolean hasSpilled() {
        return spilling;
    }

    /** All rows, if none was spilled. The store is valid until this sink is closed. */
    RowStore finishInMemory(Arena arena) {
        List<RowCollector> collectors =
                workers.all().stream().map(worker -> worker.rows).toList();
        return RowCollector.concatenate(join.build().types(), collectors, context, arena);
    }

    SpilledSide finishOnDisk() {
        workers.all().forEach(Worker::spill);
        spilled.finish();
        return spilled;
    }

    @Override
    public void close() {
        workers.all().forEach(worker -> worker.rows.close());
        spilled.close();
    }

    private final class Worker implements BatchConsumer {
        private final RowCollector rows = new RowCollector(join.build().types(), context.memory());
        private @Nullable BatchConsumer writer;

        @Override
        public void accept(Batch batch) {
            if (spilling) {
                spill().accept(batch);
                return;
            }
            long before = rows.retainedBytes();
            rows.append(batch);
            long bytes = heldBytes.addAndGet(rows.retainedBytes() - before);
            long rowCount = heldRows.addAndGet(batch.rowCount());
            if (rowCount > MOST_ROWS || HashJoin.bytesFor(join, rowCount, bytes) > share.allowance(bytes)) {
                spilling = true;
            }
        }

        /** Moves what it holds to disk, and gives the way there for more. */
        BatchConsumer spill() {
            if (writer == null) {
                writer = spilled.newWriter();
                rows.drainInto(writer);
            }
            return writer;
        }
    }
}
