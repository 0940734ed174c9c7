package dev.tarn.execution.operator;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.spill.MemoryShare;
import dev.tarn.execution.spill.RowRun;
import dev.tarn.execution.spill.RowSpool;
import java.util.List;

/** Keeps rows in their order, to be read any number of times. What does not fit in memory is spilled. */
public final class HeldRows implements Sink, AutoCloseable {
    private final RowSpool spool;
    private final RowSpool.Writer writer;
    private final MemoryShare share;
    private final Operator entrance;

    public HeldRows(List<Type> types, QueryContext context) {
        this(types, (next, scratch) -> next, context);
    }

    /** @param entrance sees the rows first, in order and on one thread at a time */
    public HeldRows(List<Type> types, Operator entrance, QueryContext context) {
        this.spool = new RowSpool(types, context);
        this.writer = spool.newWriter(1);
        this.share = new MemoryShare(context);
        this.entrance = entrance;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        return entrance.newConsumer(this::keep, scratch);
    }

    public RowRun rows() {
        return spool.rows(List.of(writer), 0);
    }

    @Override
    public void close() {
        spool.close();
    }

    private void keep(Batch batch) {
        writer.accept(batch);
        if (share.isExceeded(writer.memoryBytes())) {
            writer.spill();
        }
    }
}
