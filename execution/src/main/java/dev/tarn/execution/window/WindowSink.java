package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.sort.SortSink;

/** Takes a window's input, and then chooses the way to its results. */
public final class WindowSink implements Sink, AutoCloseable {
    private final PlanNode.Window node;
    private final QueryContext context;
    private final SortSink rows;
    private final Arena arena;

    public WindowSink(PlanNode.Window node, QueryContext context) {
        this.node = node;
        this.context = context;
        this.rows = new SortSink(
                node.input().types(), node.keys(), Long.MAX_VALUE, new RankCandidates(node, context), context);
        this.arena = new Arena(context.memory());
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        return rows.newConsumer(scratch);
    }

    public Source<?> finish() {
        RowStore unsorted = PartitionTotals.suffice(node) ? rows.allInMemory() : null;
        Source<?> totals = unsorted == null ? null : PartitionTotals.of(node, unsorted, context, arena);
        if (totals != null) {
            return totals;
        }
        arena.close();
        return new WindowSource(node, rows.finishForSeeking(), context);
    }

    @Override
    public void close() {
        arena.close();
        rows.close();
    }
}
