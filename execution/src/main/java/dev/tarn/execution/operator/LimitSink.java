package dev.tarn.execution.operator;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.EnoughRows;
import dev.tarn.execution.pipeline.Outlet;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/** Passes a stretch of its input on, in order, and then stops the pipelines that feed it. */
public final class LimitSink implements Sink {
    private final PlanNode.Limit node;
    private final Outlet next;
    private long toSkip;
    private long toPass;
    private @Nullable EnoughRows stop;

    public LimitSink(PlanNode.Limit node, Outlet next) {
        this.node = node;
        this.next = next;
        this.toSkip = node.offset();
        this.toPass = node.count();
    }

    /** Runs what feeds this sink, for as long as rows are wanted. */
    public void feed(Runnable input) {
        try {
            if (toPass > 0) {
                input.run();
            }
        } catch (EnoughRows enough) {
            if (enough != stop) {
                throw enough;
            }
        }
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        BatchConsumer consumer = next.newSerialConsumer(scratch);
        RowPicker picker = new RowPicker(node.types(), scratch);
        Selection selection = new Selection();
        return batch -> {
            int skipped = (int) Math.min(toSkip, batch.rowCount());
            int passed = (int) Math.min(toPass, batch.rowCount() - skipped);
            toSkip -= skipped;
            toPass -= passed;
            System.arraycopy(Selection.identity(), skipped, selection.buffer(), 0, passed);
            selection.setCount(passed);
            picker.pass(batch, selection, consumer);
            if (toPass == 0) {
                stop = new EnoughRows();
                throw stop;
            }
        };
    }
}
