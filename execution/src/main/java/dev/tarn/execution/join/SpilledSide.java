package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.WorkerStates;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.spill.HashPartitions;
import dev.tarn.execution.spill.RowRun;
import dev.tarn.execution.spill.RowSpool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One side of a join on disk, in partitions by its keys. Rows in which IN compares a NULL are set aside. */
final class SpilledSide implements Sink, AutoCloseable {
    private static final int NO_COLUMN = -1;

    private final HashPartitions partitions;
    private final int comparedColumn;
    private final WorkerStates<BatchConsumer> writers = new WorkerStates<>(this::newWriter);

    private SpilledSide(List<Type> types, int[] keyColumns, JoinKind kind, int depth, QueryContext context) {
        this.partitions = new HashPartitions(types, keyColumns, depth, context);
        this.comparedColumn = kind == JoinKind.MARK_IN ? keyColumns[0] : NO_COLUMN;
    }

    static SpilledSide ofBuild(PlanNode.Join join, int depth, QueryContext context) {
        int[] keyColumns = join.keys().stream().mapToInt(JoinKey::build).toArray();
        return new SpilledSide(join.build().types(), keyColumns, join.kind(), depth, context);
    }

    static SpilledSide ofProbe(PlanNode.Join join, int depth, QueryContext context) {
        int[] keyColumns = join.keys().stream().mapToInt(JoinKey::probe).toArray();
        return new SpilledSide(join.probe().types(), keyColumns, join.kind(), depth, context);
    }

    /** For the probe rows that have met only some of the build rows, with their marks: one partition. */
    static SpilledSide ofUndecided(PlanNode.Join join, QueryContext context) {
        List<Type> types = new ArrayList<>(join.probe().types());
        types.add(Type.BOOLEAN);
        return new SpilledSide(types, new int[0], JoinKind.INNER, 0, context);
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        return writers.take(scratch);
    }

    /** For one thread. */
    BatchConsumer newWriter() {
        RowSpool.Writer writer = partitions.newWriter();
        HashPartitions.Splitter splitter = partitions.newSplitter();
        return batch -> {
            int[] targets = splitter.ofRows(batch);
            if (comparedColumn != NO_COLUMN && batch.column(comparedColumn).mayHaveNulls()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    targets[row] = batch.column(comparedColumn).isNull(row) ? partitions.count() : targets[row];
                }
            }
            writer.append(batch, targets);
            writer.spillIfWorthwhile();
        };
    }

    /** Called after the last row. */
    void finish() {
        partitions.spillAll();
    }

    int partitionCount() {
        return partitions.count();
    }

    RowRun partition(int index) {
        return partitions.rows(index);
    }

    RowRun comparingNull() {
        return partitions.rows(partitions.count());
    }

    RowRun all() {
        return IntStream.range(0, partitions.count())
                .mapToObj(partitions::rows)
                .reduce(comparingNull(), RowRun::followedBy);
    }

    @Override
    public void close() {
        partitions.close();
    }
}
