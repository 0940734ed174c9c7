package dev.tarn.execution.join;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.JoinKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;

/** Finds the build rows with a given key: a group for each key, and a chain of rows for each group. */
final class JoinIndex {
    static final int END = -1;

    /** More distinct keys than this are described by their range. */
    private static final int MOST_LISTED_VALUES = 10_000;

    private final List<JoinKey> keys;
    private final GroupTable groups;
    /** Indexed by group plus one, so that an absent key needs no branch. */
    private final int[] firstRows;

    private final int[] nextRows;
    private boolean unique = true;

    /** Indexes the rows that are included and have no NULL in a key where NULLs do not match. */
    JoinIndex(RowStore rows, List<JoinKey> keys, IntPredicate included, QueryContext context, Arena arena) {
        this.keys = keys;
        this.groups = new GroupTable(
                keys.stream().map(key -> rows.column(key.build()).type()).toList(), context.cancellation(), arena);
        arena.charge(4L * rows.rowCount());
        this.nextRows = new int[rows.rowCount()];
        numberRows(rows, included, context);
        arena.charge(4L * groups.size());
        this.firstRows = new int[groups.size() + 1];
        Arrays.fill(firstRows, END);
        for (int row = nextRows.length - 1; row >= 0; row--) {
            if (row % Batch.CAPACITY == 0) {
                context.cancellation().check();
            }
            int group = nextRows[row];
            if (group != GroupTable.ABSENT) {
                nextRows[row] = firstRows[group + 1];
                firstRows[group + 1] = row;
                unique &= nextRows[row] == END;
            }
        }
    }

    /** Leaves each row's group in {@link #nextRows}. */
    private void numberRows(RowStore rows, IntPredicate included, QueryContext context) {
        Arrays.fill(nextRows, GroupTable.ABSENT);
        FlatVector[] rejectingNulls = keys.stream()
                .filter(key -> !key.nullsMatch())
                .map(key -> rows.column(key.build()))
                .filter(FlatVector::mayHaveNulls)
                .toArray(FlatVector[]::new);
        int[] chosen = new int[Batch.CAPACITY];
        int[] ids = new int[Batch.CAPACITY];
        try (Arena scratch = new Arena(context.memory())) {
            RowStore.Reader reader =
                    rows.newReader(keys.stream().mapToInt(JoinKey::build).toArray(), scratch);
            for (int row = 0; row < nextRows.length; ) {
                context.cancellation().check();
                int count = 0;
                for (; row < nextRows.length && count < chosen.length; row++) {
                    if (included.test(row) && !hasNull(rejectingNulls, row)) {
                        chosen[count++] = row;
                    }
                }
                if (count > 0) {
                    groups.add(reader.read(chosen, 0, count), ids);
                }
                for (int i = 0; i < count; i++) {
                    nextRows[chosen[i]] = ids[i];
                }
            }
        }
    }

    private static boolean hasNull(FlatVector[] columns, int row) {
        for (FlatVector column : columns) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    boolean isEmpty() {
        return groups.size() == 0;
    }

    /** Whether no two rows share a key. */
    boolean isUnique() {
        return unique;
    }

    int next(int row) {
        return nextRows[row];
    }

    /** The values that a probe row needs in one key to find a match. */
    Domain domain(int key) {
        FlatVector values = groups.distinctValues(key);
        int count = groups.distinctCount(key);
        List<Range> ranges = new ArrayList<>();
        int least = END;
        int greatest = END;
        for (int slot = 0; slot < count; slot++) {
            if (values.isNull(slot)) {
                continue;
            }
            if (count <= MOST_LISTED_VALUES) {
                ranges.add(Range.equalTo(Objects.requireNonNull(values.get(slot))));
            } else {
                least = least == END || Vectors.compare(values, slot, values, least) < 0 ? slot : least;
                greatest = greatest == END || Vectors.compare(values, slot, values, greatest) > 0 ? slot : greatest;
            }
        }
        if (least != END) {
            ranges.add(new Range(values.get(least), true, values.get(greatest), true));
        }
        return new Domain(ranges, keys.get(key).nullsMatch() && values.mayHaveNulls());
    }

    /** One worker's way to the chains. */
    final class Lookup {
        private final GroupTable.Mapper mapper;
        private final int[] probeColumns =
                keys.stream().mapToInt(JoinKey::probe).toArray();

        Lookup(Arena scratch) {
            this.mapper = groups.newLookup(scratch);
        }

        /** For each probe row, the first build row with its key, or {@link #END}. */
        void findFirstRows(Batch probe, int[] rows) {
            mapper.map(probe.project(probeColumns), rows);
            for (int i = 0; i < probe.rowCount(); i++) {
                rows[i] = firstRows[rows[i] + 1];
            }
        }
    }
}
