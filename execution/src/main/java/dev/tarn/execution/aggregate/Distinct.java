package dev.tarn.execution.aggregate;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.RowPicker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Passes on to an aggregate only the arguments that a group has not seen before. */
final class Distinct implements Accumulator {
    private static final int NOT_MERGED = -1;

    private final Accumulator aggregate;
    private final Cancellation cancellation;
    private final Arena arena;
    /** The distinct rows of a group id and the arguments. */
    private final GroupTable seen;

    private final GroupTable.KeyReader reader;
    private final RowPicker picker;
    private final int[] argumentColumns;
    private final FlatVector groupColumn;
    private final Groups newGroups = new Groups();
    private final int[] seenIds = new int[Batch.CAPACITY];
    private int groupCount;

    Distinct(Accumulator aggregate, List<Type> argumentTypes, Cancellation cancellation, Arena arena) {
        List<Type> types = new ArrayList<>(argumentTypes);
        types.add(0, Type.INTEGER);
        this.aggregate = aggregate;
        this.cancellation = cancellation;
        this.arena = arena;
        this.seen = new GroupTable(types, cancellation, arena);
        this.reader = seen.newKeyReader(arena);
        this.picker = new RowPicker(argumentTypes, arena);
        this.argumentColumns = IntStream.range(1, types.size()).toArray();
        this.groupColumn = new FlatVector(Type.INTEGER, arena);
    }

    @Override
    public void grow(int groupCount) {
        this.groupCount = groupCount;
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

    /** The other's results cannot be combined with these, so its distinct arguments are added again. */
    @Override
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        Distinct from = (Distinct) other;
        int[] targets = new int[from.groupCount];
        Arrays.fill(targets, NOT_MERGED);
        for (int i = 0; i < groups.length; i++) {
            targets[otherGroups[i]] = groups[i];
        }
        GroupTable.KeyReader otherReader = from.seen.newKeyReader(arena);
        Groups merged = new Groups();
        Selection selection = new Selection();
        for (int first = 0; first < from.seen.size(); first += Batch.CAPACITY) {
            cancellation.check();
            Batch rows = otherReader.readRange(first, Math.min(Batch.CAPACITY, from.seen.size() - first));
            FlatVector ids = rows.column(0).values();
            int[] mergedIds = merged.beginMany();
            int count = 0;
            for (int row = 0; row < rows.rowCount(); row++) {
                mergedIds[count] = targets[(int) ids.getLong(row)];
                selection.buffer()[count] = row;
                count += mergedIds[count] == NOT_MERGED ? 0 : 1;
            }
            selection.setCount(count);
            picker.pass(rows.project(argumentColumns), selection, arguments -> add(merged, arguments));
        }
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        aggregate.write(group, results, row);
    }
}
