package dev.tarn.execution.write;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.execution.spill.RowFormat;
import dev.tarn.execution.spill.SpillFile;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;

/** Turns waiting rows into the bytes of files, with a {@link RowGroup} for each thread that is at it. Thread-safe. */
final class Encoding {
    private static final long LARGEST_GROUP = 256 << 20;

    /** The threads' groups get this fraction of the memory limit; with their encoders they take about thrice as much. */
    private static final int MEMORY_DIVISOR = 12;

    private final WriteSpec spec;
    private final QueryContext context;
    private final SpillFile spillFile;
    private final Arena arena;
    private final List<Type> types;
    private final RowFormat rowFormat;
    private final GroupLimits limits;
    private final Queue<RowGroup> idle = new ConcurrentLinkedQueue<>();

    Encoding(WriteSpec spec, QueryContext context, SpillFile spillFile, Arena arena) {
        this.spec = spec;
        this.context = context;
        this.spillFile = spillFile;
        this.arena = arena;
        this.types = Column.types(spec.storedColumns());
        this.rowFormat = new RowFormat(types);
        long affordable =
                context.memory().limit() / MEMORY_DIVISOR / context.settings().get(Setting.THREADS);
        long bytes = Math.min(Math.min(affordable, LARGEST_GROUP), spec.fileBytes());
        this.limits = new GroupLimits(spec.format().preferredRows(), bytes, rowFormat.vectorWidth());
    }

    RowFormat rowFormat() {
        return rowFormat;
    }

    GroupLimits limits() {
        return limits;
    }

    SpillFile spillFile() {
        return spillFile;
    }

    void writeGroups(List<PartitionQueue> queues, int threads) {
        forEach(queues, threads, PartitionQueue::writeGroups);
    }

    void finish(List<PartitionWriter> partitions) {
        forEach(partitions, context.settings().get(Setting.THREADS), PartitionWriter::finish);
    }

    private <T> void forEach(List<T> items, int threads, BiConsumer<T, RowGroup> task) {
        Workers.forEach(context, items.size(), threads, index -> {
            RowGroup group = idle.poll();
            if (group == null) {
                group = new RowGroup(
                        types,
                        rowFormat,
                        limits,
                        spillFile,
                        spec.format().newEncoder(spec.storedColumns(), spec.keyColumns(), context.zone(), arena),
                        arena);
            }
            task.accept(items.get(index), group);
            idle.add(group);
        });
    }
}
