package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.plan.PlanNode;
import java.util.Arrays;
import java.util.List;

/** Groups and their aggregates: those of one worker, or one partition of the merged result. */
final class AggregateTable implements BatchConsumer, AutoCloseable {
    private final PlanNode.Aggregate node;
    private final QueryContext context;
    private final Arena arena;
    private final int[] keyColumns;
    private final GroupTable keys;
    private final CallState[] calls;
    private final Groups groups = new Groups();
    private final int[] ids = new int[Batch.CAPACITY];

    AggregateTable(PlanNode.Aggregate node, QueryContext context) {
        List<Type> inputTypes = node.input().types();
        this.node = node;
        this.context = context;
        this.arena = new Arena(context.memory());
        this.keyColumns = node.keys().stream().mapToInt(Integer::intValue).toArray();
        this.keys = new GroupTable(node.keys().stream().map(inputTypes::get).toList(), context.cancellation(), arena);
        this.calls = node.calls().stream()
                .map(call -> new CallState(call, inputTypes, context.cancellation(), arena))
                .toArray(CallState[]::new);
    }

    int groupCount() {
        return keys.size();
    }

    @Override
    public void accept(Batch batch) {
        if (hasConstantKeys(batch)) {
            addKeys(batch.project(keyColumns).firstRows(1), ids);
            groups.setSingle(ids[0]);
        } else {
            addKeys(batch.project(keyColumns), groups.beginMany());
        }
        for (CallState call : calls) {
            call.add(groups, batch);
        }
    }

    /** Makes the one group of an aggregation with no keys, which exists even for no rows. */
    void addGlobalGroup() {
        addKeys(new Batch(1), ids);
    }

    /** Splits the groups by a hash of their keys. */
    int[][] partition(int partitionCount) {
        int[] partitions = new int[groupCount()];
        int[] sizes = new int[partitionCount];
        GroupTable.KeyReader reader = keys.newKeyReader(arena);
        for (int first = 0; first < partitions.length; first += Batch.CAPACITY) {
            context.cancellation().check();
            int count = reader.readRange(first, Math.min(Batch.CAPACITY, partitions.length - first))
                    .rowCount();
            for (int row = 0; row < count; row++) {
                partitions[first + row] = Math.floorMod(reader.hash(row) >>> 32, partitionCount);
                sizes[partitions[first + row]]++;
            }
        }
        int[][] members = new int[partitionCount][];
        Arrays.setAll(members, partition -> new int[sizes[partition]]);
        for (int group = partitions.length - 1; group >= 0; group--) {
            members[partitions[group]][--sizes[partitions[group]]] = group;
        }
        return members;
    }

    /** Adds some groups of another table, which it only reads. */
    void merge(AggregateTable other, int[] otherGroups) {
        int[] targets = new int[otherGroups.length];
        GroupTable.KeyReader reader = other.keys.newKeyReader(arena);
        for (int first = 0; first < otherGroups.length; first += Batch.CAPACITY) {
            context.cancellation().check();
            int count = Math.min(Batch.CAPACITY, otherGroups.length - first);
            addKeys(reader.read(otherGroups, first, count), ids);
            System.arraycopy(ids, 0, targets, first, count);
        }
        for (int i = 0; i < calls.length; i++) {
            context.cancellation().check();
            calls[i].accumulator.merge(other.calls[i].accumulator, otherGroups, targets);
        }
    }

    RangeSource.Rows newReader(Arena scratch) {
        GroupTable.KeyReader keyReader = keys.newKeyReader(scratch);
        FlatVector[] results = node.calls().stream()
                .map(call -> new FlatVector(call.type(), scratch))
                .toArray(FlatVector[]::new);
        return (first, count) -> {
            for (int i = 0; i < calls.length; i++) {
                results[i].reset(count);
                for (int row = 0; row < count; row++) {
                    calls[i].accumulator.write((int) first + row, results[i], row);
                }
            }
            return keyReader.readRange((int) first, count).append(results);
        };
    }

    @Override
    public void close() {
        arena.close();
    }

    private boolean hasConstantKeys(Batch batch) {
        for (int column : keyColumns) {
            if (!(batch.column(column) instanceof ConstantVector)) {
                return false;
            }
        }
        return true;
    }

    private void addKeys(Batch rows, int[] groupIds) {
        keys.add(rows, groupIds);
        for (CallState call : calls) {
            call.accumulator.grow(keys.size());
        }
    }
}
