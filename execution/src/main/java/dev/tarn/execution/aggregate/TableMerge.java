package dev.tarn.execution.aggregate;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Merges workers' tables where they are. A small one is added to the largest. Of a large one, only the groups that an
 * earlier table has too are added to that, and the others are given from where they lie. So nothing grows, all threads
 * share the lookups, and input that is clustered by its keys leaves almost nothing to add.
 */
final class TableMerge {
    private static final int SMALL_TABLE = 1 << 13;
    /** Each large table is looked up in all before it, so for more of them partitions are cheaper. */
    private static final int MOST_LARGE_TABLES = 4;

    private static final int GROUPS_IN_TASK = 16 * Batch.CAPACITY;

    private TableMerge() {}

    static boolean suits(List<AggregateTable> tables) {
        return tables.stream().filter(table -> table.groupCount() > SMALL_TABLE).count() <= MOST_LARGE_TABLES;
    }

    /** Slices that have each group once. */
    static List<TableSlice> merge(List<AggregateTable> tables, QueryContext context, Arena arena) {
        List<AggregateTable> large = new ArrayList<>();
        for (AggregateTable table : tables.stream()
                .sorted(Comparator.comparingInt(AggregateTable::groupCount).reversed())
                .toList()) {
            if (large.isEmpty() || table.groupCount() > SMALL_TABLE) {
                large.add(table);
            } else {
                large.get(large.size() - 1).merge(TableSlice.whole(table));
                table.close();
            }
        }
        List<TableSlice> slices = new ArrayList<>();
        for (AggregateTable table : large) {
            TableSlice rest = TableSlice.whole(table);
            for (TableSlice earlier : slices) {
                rest = moveShared(rest, earlier.table(), context, arena);
            }
            if (rest.size() > 0) {
                slices.add(rest);
            } else {
                table.close();
            }
        }
        return slices;
    }

    /** Adds the groups that the target has to it, and returns the others. */
    private static TableSlice moveShared(TableSlice slice, AggregateTable target, QueryContext context, Arena arena) {
        arena.charge(4L * slice.size());
        int[] found = new int[slice.size()];
        Workers.forEach(
                context,
                (slice.size() + GROUPS_IN_TASK - 1) / GROUPS_IN_TASK,
                task -> lookUp(slice, task * GROUPS_IN_TASK, target, found, context));
        Workers.forEach(
                context, target.callCount(), call -> mergeCall(call, slice, target, found, context.cancellation()));
        int left = 0;
        for (int place = 0; place < found.length; place++) {
            int absent = found[place] >>> 31;
            found[left] = slice.group(place);
            left += absent;
        }
        return TableSlice.of(slice.table(), found, left);
    }

    private static void lookUp(TableSlice slice, int from, AggregateTable target, int[] found, QueryContext context) {
        int to = Math.min(from + GROUPS_IN_TASK, slice.size());
        int[] groups = new int[Batch.CAPACITY];
        try (Arena scratch = new Arena(context.memory())) {
            GroupTable.KeyReader reader = slice.table().newKeyReader(scratch);
            GroupTable.Lookup lookup = target.newLookup(scratch);
            for (int first = from; first < to; first += Batch.CAPACITY) {
                int count = Math.min(Batch.CAPACITY, to - first);
                lookup.map(reader.read(slice.groups(first, count), 0, count), groups);
                System.arraycopy(groups, 0, found, first, count);
            }
        }
    }

    private static void mergeCall(
            int call, TableSlice slice, AggregateTable target, int[] found, Cancellation cancellation) {
        int[] sources = new int[Batch.CAPACITY];
        int[] targets = new int[Batch.CAPACITY];
        for (int first = 0; first < found.length; first += Batch.CAPACITY) {
            cancellation.check();
            int count = 0;
            for (int place = first; place < Math.min(first + Batch.CAPACITY, found.length); place++) {
                sources[count] = slice.group(place);
                targets[count] = found[place];
                count += ~found[place] >>> 31;
            }
            target.mergeCall(call, slice.table(), Arrays.copyOf(sources, count), Arrays.copyOf(targets, count));
        }
    }
}
