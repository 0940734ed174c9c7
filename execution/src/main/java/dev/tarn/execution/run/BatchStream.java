package dev.tarn.execution.run;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A running plan's result, in order. The plan runs only a little ahead of the one thread that reads. */
public final class BatchStream implements AutoCloseable {
    private static final long MOST_QUEUED_BYTES = 4 << 20;
    private static final int MOST_QUEUED_BATCHES = 256;

    private final QueryContext context;
    private final Arena arena;
    private final Workers producer = new Workers();
    private final long queuedBytesLimit;

    // Guarded by this.
    private final Deque<RowStore> queue = new ArrayDeque<>();
    private long queuedBytes;
    private @Nullable RowStore lent;
    private @Nullable TarnException failure;
    private boolean ended;
    private boolean closed;

    BatchStream(Consumer<Sink> plan, QueryContext context) {
        this.context = context;
        this.arena = new Arena(context.memory());
        this.queuedBytesLimit = Math.min(MOST_QUEUED_BYTES, context.memory().limit() / 16);
        producer.start(() -> produce(plan));
        if (producer.hasFailed()) {
            producer.join();
        }
    }

    /** The next rows, valid until the next call, or null at the end. Rows may come before a failure. */
    public synchronized @Nullable Batch next() {
        if (lent != null) {
            lent.release();
            lent = null;
        }
        context.cancellation().check();
        while (queue.isEmpty() && !ended) {
            context.cancellation().await(this);
        }
        lent = queue.poll();
        if (lent == null) {
            if (failure != null) {
                throw failure;
            }
            return null;
        }
        queuedBytes -= lent.retainedBytes();
        notifyAll();
        return lent.asBatch();
    }

    /** Stops the plan if it is still running, and frees everything. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            if (!ended) {
                context.cancellation().cancel();
            }
            notifyAll();
        }
        producer.join();
        synchronized (this) {
            queue.clear();
            lent = null;
            arena.close();
        }
    }

    private void produce(Consumer<Sink> plan) {
        TarnException outcome = null;
        try {
            plan.accept(new Sink() {
                @Override
                public boolean isOrdered() {
                    return true;
                }

                @Override
                public BatchConsumer newConsumer(Arena scratch) {
                    return batch -> enqueue(RowStore.copyOf(batch, arena));
                }
            });
        } catch (RuntimeException | Error e) {
            outcome = TarnException.from(e);
        }
        synchronized (this) {
            failure = outcome;
            ended = true;
            notifyAll();
        }
    }

    private synchronized void enqueue(RowStore rows) {
        queue.add(rows);
        queuedBytes += rows.retainedBytes();
        notifyAll();
        while (queuedBytes > queuedBytesLimit || queue.size() >= MOST_QUEUED_BATCHES) {
            context.cancellation().await(this);
        }
    }
}
