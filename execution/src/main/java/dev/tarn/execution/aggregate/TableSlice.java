package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.pipeline.RangeSource;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Some groups of a table. */
final class TableSlice {
    private final AggregateTable table;
    /** Null for all groups. */
    private final int @Nullable [] groups;

    private final int size;

    private TableSlice(AggregateTable table, int @Nullable [] groups, int size) {
        this.table = table;
        this.groups = groups;
        this.size = size;
    }

    static TableSlice whole(AggregateTable table) {
        return new TableSlice(table, null, table.groupCount());
    }

    /** The first {@code size} of the listed groups. */
    static TableSlice of(AggregateTable table, int[] groups, int size) {
        return new TableSlice(table, groups, size);
    }

    AggregateTable table() {
        return table;
    }

    int size() {
        return size;
    }

    int group(int place) {
        return groups == null ? place : groups[place];
    }

    /** The groups at consecutive places. */
    int[] groups(int first, int count) {
        int[] listed = new int[count];
        for (int i = 0; i < count; i++) {
            listed[i] = group(first + i);
        }
        return listed;
    }

    /** The keys and the results. */
    RangeSource.Rows newReader(Arena scratch) {
        Function<int[], Batch> reader = table.newReader(scratch);
        return (first, count) -> reader.apply(groups((int) first, count));
    }
}
