package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aggregates into a table for each worker, and merges them at the end. */
public final class AggregateSink implements Sink, AutoCloseable {
    /** Below this many groups, merging is too quick to share out. */
    private static final int FEWEST_GROUPS_TO_PARTITION = 1 << 15;

    private final PlanNode.Aggregate node;
    private final QueryContext context;
    private final List<AggregateTable> tables = new ArrayList<>();
    private @Nullable Arena pipelineScratch;
    private int tablesInUse;

    public AggregateSink(PlanNode.Aggregate node, QueryContext context) {
        this.node = node;
        this.context = context;
    }

    @Override
    public synchronized BatchConsumer newConsumer(Arena scratch) {
        // Each pipeline takes over the tables of the last, or a union would hold its groups once for every input.
        if (scratch != pipelineScratch) {
            pipelineScratch = scratch;
            tablesInUse = 0;
        }
        if (tablesInUse == tables.size()) {
            newTable();
        }
        return tables.get(tablesInUse++);
    }

    /** The result, in parts. */
    public List<Source<?>> finish() {
        if (node.keys().isEmpty()) {
            (tables.isEmpty() ? newTable() : tables.get(0)).addGlobalGroup();
        }
        if (tables.size() > 1) {
            // A closed table still holds its arrays on the heap.
            tables.retainAll(merge());
        }
        List<Source<?>> parts = new ArrayList<>();
        for (AggregateTable table : tables) {
            parts.add(new RangeSource(table.groupCount(), context, table::newReader));
        }
        return parts;
    }

    @Override
    public void close() {
        tables.forEach(AggregateTable::close);
    }

    private AggregateTable newTable() {
        AggregateTable table = new AggregateTable(node, context);
        tables.add(table);
        return table;
    }

    private List<AggregateTable> merge() {
        List<AggregateTable> partial = new ArrayList<>(tables);
        partial.sort(Comparator.comparingInt(AggregateTable::groupCount).reversed());
        // With two tables, adding one to the other is as quick as building two halves in parallel.
        boolean shared = partial.size() > 2 && partial.get(1).groupCount() >= FEWEST_GROUPS_TO_PARTITION;
        return shared ? mergeByPartition(partial) : List.of(mergeIntoFirst(partial));
    }

    private static AggregateTable mergeIntoFirst(List<AggregateTable> partial) {
        for (AggregateTable other : partial.subList(1, partial.size())) {
            partial.get(0).merge(other, IntStream.range(0, other.groupCount()).toArray());
            other.close();
        }
        return partial.get(0);
    }

    private List<AggregateTable> mergeByPartition(List<AggregateTable> partial) {
        int partitionCount = context.settings().get(Setting.THREADS);
        int[][][] members = new int[partial.size()][][];
        Workers.forEach(
                context, members.length, i -> members[i] = partial.get(i).partition(partitionCount));
        List<AggregateTable> merged = IntStream.range(0, partitionCount)
                .mapToObj(unused -> newTable())
                .toList();
        Workers.forEach(context, partitionCount, partition -> {
            for (int i = 0; i < members.length; i++) {
                merged.get(partition).merge(partial.get(i), members[i][partition]);
            }
        });
        partial.forEach(AggregateTable::close);
        return merged;
    }
}
