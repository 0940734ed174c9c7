package dev.tarn.execution.aggregate;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.hash.GroupTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Passes on to an aggregate only the arguments that a group has not seen before. It serves window frames; an aggregation,
 * which must merge and spill, has {@link Feeds} instead.
 */
final class Distinct implements Accumulator {
    private final Accumulator aggregate;
    /** The distinct rows of a group id and the arguments. */
    private final GroupTable seen;

    private final GroupTable.KeyReader reader;
    private final int[] argumentColumns;
    private final FlatVector groupColumn;
    private final Groups newGroups = new Groups();
    private final int[] seenIds = new int[Batch.CAPACITY];

    Distinct(Accumulator aggregate, List<Type> argumentTypes, Cancellation cancellation, Arena arena) {
        List<Type> types = new ArrayList<>(argumentTypes);
        types.add(0, Type.INTEGER);
        this.aggregate = aggregate;
        this.seen = new GroupTable(types, cancellation, arena);
        this.reader = seen.newKeyReader(arena);
        this.argumentColumns = IntStream.range(1, types.size()).toArray();
        this.groupColumn = new FlatVector(Type.INTEGER, arena);
    }

    @Override
    public void grow(int groupCount) {
        aggregate.grow(groupCount);
    }

    @Override
    public void add(Groups groups, Batch arguments) {
        int count = arguments.rowCount();
        int before = seen.size();
        seen.add(new Batch(count, asColumn(groups, count)).append(arguments), seenIds);
        if (seen.size() > before) {
            Batch fresh = reader.readRange(before, seen.size() - before);
            FlatVector ids = fresh.column(0).values();
            int[] target = newGroups.beginMany();
            for (int i = 0; i < fresh.rowCount(); i++) {
                target[i] = (int) ids.getLong(i);
            }
            aggregate.add(newGroups, fresh.project(argumentColumns));
        }
    }

    private Vector asColumn(Groups groups, int count) {
        int[] ids = groups.ids();
        if (groups.isSingle()) {
            return ConstantVector.of((long) ids[0], groupColumn);
        }
        groupColumn.reset(count);
        for (int i = 0; i < count; i++) {
            groupColumn.setLong(i, ids[i]);
        }
        return groupColumn;
    }

    @Override
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        throw new IllegalStateException("The results of distinct arguments cannot be combined");
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        aggregate.write(group, results, row);
    }
}
