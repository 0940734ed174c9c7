package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.pipeline.WorkerStates;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.execution.spill.HashPartitions;
import dev.tarn.execution.spill.MemoryShare;
import dev.tarn.execution.spill.RowRun;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An aggregation with no DISTINCT call. Each worker fills a table of its own, and diverts to hash partitions the rows
 * that it has no room or no use for. If none did, the tables are merged where they are. Otherwise each partition is
 * finished alone, from its share of every table and its rows, by another aggregation one level deeper.
 *
 * <p>Only input rows are ever spilled, so an {@link Accumulator} needs no form on disk.
 */
final class Aggregation implements Sink, AutoCloseable {
    /** A partition's table starts with room for at most this many groups, since its rows may all be of a few. */
    private static final int MOST_EXPECTED_GROUPS = 1 << 16;

    private static final int USUAL_GROUP_BYTES = 64;

    private final Grouping grouping;
    private final QueryContext context;
    private final int depth;
    private final long mostGroups;
    private final MemoryShare share;
    private final HashPartitions partitions;
    private final Arena arena;
    private final WorkerStates<AggregateWorker> workers = new WorkerStates<>(this::newWorker);

    Aggregation(Grouping grouping, QueryContext context) {
        this(grouping, context, 0, Long.MAX_VALUE);
    }

    private Aggregation(Grouping grouping, QueryContext context, int depth, long mostGroups) {
        this.grouping = grouping;
        this.context = context;
        this.depth = depth;
        this.mostGroups = mostGroups;
        this.share = new MemoryShare(context, depth);
        this.partitions = new HashPartitions(grouping.inputTypes(), grouping.keyColumns(), depth, mostGroups, context);
        this.arena = new Arena(context.memory());
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        return workers.take(scratch);
    }

    /** The result, in parts. */
    List<Source<?>> finish() {
        if (grouping.keys().isEmpty()) {
            workers.take(arena).table().addGlobalGroup();
        }
        List<AggregateTable> tables =
                workers.all().stream().map(AggregateWorker::table).toList();
        if (workers.all().stream().anyMatch(AggregateWorker::hasDiverted) || !TableMerge.suits(tables)) {
            return List.of(new Partitioned(tables));
        }
        return TableMerge.merge(tables, context, arena).stream()
                .<Source<?>>map(slice -> new RangeSource(slice.size(), context, slice::newReader))
                .toList();
    }

    @Override
    public void close() {
        workers.all().forEach(worker -> worker.table().close());
        partitions.close();
        arena.close();
    }

    private AggregateWorker newWorker() {
        AggregateTable table = depth == 0
                ? AggregateTable.ofInput(grouping, context)
                : AggregateTable.ofPartition(grouping, expectedGroups(), context);
        return new AggregateWorker(grouping, table, partitions, share, depth, arena);
    }

    private int expectedGroups() {
        long affordable = share.allowance(0) / context.settings().get(Setting.THREADS) / USUAL_GROUP_BYTES;
        return (int) Math.min(Math.min(mostGroups, affordable), MOST_EXPECTED_GROUPS);
    }

    /** Aggregates one partition of the level above, on this thread. */
    private void aggregate(List<TableSlice> slices, RowRun rows, Source.Output<Integer> output) {
        AggregateWorker worker = workers.take(arena);
        slices.forEach(worker.table()::merge);
        rows.forEach(batch -> {
            output.checkRunning();
            worker.accept(batch);
        });
        if (worker.hasDiverted()) {
            Partitioned deeper = new Partitioned(List.of(worker.table()));
            deeper.start().forEach(partition -> deeper.give(partition, output));
            return;
        }
        TableSlice all = TableSlice.whole(worker.table());
        RangeSource.Rows reader = all.newReader(arena);
        int batchRows = context.settings().get(Setting.DEBUG_BATCH_ROWS);
        for (int first = 0; first < all.size(); first += batchRows) {
            output.accept(reader.read(first, Math.min(batchRows, all.size() - first)));
        }
    }

    /** The result as a morsel for each partition. */
    private final class Partitioned implements Source<Integer> {
        /** For each table, its slice of each partition. */
        private final TableSlice[][] slices;

        Partitioned(List<AggregateTable> tables) {
            if (workers.all().stream().anyMatch(AggregateWorker::hasSpilled)) {
                partitions.spillAll();
            }
            this.slices = new TableSlice[tables.size()][];
            Workers.forEach(
                    context, slices.length, i -> slices[i] = tables.get(i).split(partitions));
        }

        @Override
        public List<Integer> start() {
            return IntStream.range(0, partitions.count()).boxed().toList();
        }

        @Override
        public Reader<Integer> newReader(Arena scratch) {
            return this::give;
        }

        void give(int partition, Output<Integer> output) {
            List<TableSlice> own =
                    Arrays.stream(slices).map(ofTable -> ofTable[partition]).toList();
            RowRun rows = partitions.rows(partition);
            long groups =
                    rows.rowCount() + own.stream().mapToLong(TableSlice::size).sum();
            if (groups > 0) {
                try (Aggregation deeper = new Aggregation(grouping, context, depth + 1, groups)) {
                    deeper.aggregate(own, rows, output);
                }
            }
        }
    }
}
