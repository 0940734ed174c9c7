package dev.tarn.execution.spill;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.BatchConsumer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps rows of some types for later, in memory until their writer is told to spill. However many writers and
 * partitions it has, it takes one file, and none if nothing spills. Closing it frees the memory and the file.
 */
public final class RowSpool implements AutoCloseable {
    private final List<Type> types;
    private final QueryContext context;
    private final RowFormat format;
    private final SpillFile file;
    private final Arena arena;

    public RowSpool(List<Type> types, QueryContext context) {
        this.types = types;
        this.context = context;
        this.format = new RowFormat(types);
        this.file = new SpillFile(context);
        this.arena = new Arena(context.memory());
    }

    /** A writer for one thread at a time. Thread-safe. */
    public Writer newWriter(int partitionCount) {
        return new Writer(partitionCount);
    }

    /** The rows that some writers of this spool have for one partition, writer by writer. */
    public RowRun rows(List<Writer> writers, int partition) {
        List<Stretch> stretches = new ArrayList<>();
        writers.forEach(writer -> stretches.addAll(writer.queues[partition].stretches()));
        return new RowRun(this, stretches);
    }

    @Override
    public void close() {
        arena.close();
        file.close();
    }

    List<Type> types() {
        return types;
    }

    QueryContext context() {
        return context;
    }

    RowFormat format() {
        return format;
    }

    SpillFile file() {
        return file;
    }

    /** Appends rows to partitions, each of which keeps their order. It never spills unless it is told to. */
    public final class Writer implements BatchConsumer {
        private static final int[] FIRST_PARTITION = new int[Batch.CAPACITY];

        private final BlockPool pool = new BlockPool(arena);
        private final RowQueue[] queues;
        private final RowAppender appender = new RowAppender(format);

        private Writer(int partitionCount) {
            this.queues = new RowQueue[partitionCount];
            Arrays.setAll(queues, unused -> newQueue());
        }

        /** Appends to partition 0. */
        @Override
        public void accept(Batch batch) {
            append(batch, FIRST_PARTITION);
        }

        public void append(Batch batch, int[] partitions) {
            appender.append(batch, queues, partitions);
        }

        /** What {@link #spill} would free. */
        public long memoryBytes() {
            return pool.size();
        }

        /** Moves the rows in memory to the file, and frees their memory. Runs that had any of them become invalid. */
        public void spill() {
            file.spill(Arrays.asList(queues));
            pool.reset(0);
        }

        /** Spills if the rows in memory make a write that is large enough to be efficient. For rows bound for disk. */
        public void spillIfWorthwhile() {
            long affordable = context.memory().limit() / 16 / context.settings().get(Setting.THREADS);
            long enough = Math.min((long) queues.length * Stretch.USUAL_BYTES, affordable);
            if (pool.size() >= enough) {
                file.spill(Arrays.asList(queues));
                pool.reset(2 * enough);
            }
        }

        /** Spills partition 0 and hands it over, so that the writer can begin another run. */
        public RowRun finishRun() {
            spill();
            RowRun run = rows(List.of(this), 0);
            queues[0] = newQueue();
            return run;
        }

        private RowQueue newQueue() {
            return new RowQueue(pool, () -> {});
        }
    }
}
