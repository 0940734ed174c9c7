package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import java.util.function.LongBinaryOperator;

/** The AND, OR or XOR of BIGINTs. A group has a word for the result, and one that says whether it has had a row. */
final class Bits implements Accumulator {
    private final LongBinaryOperator operator;
    private final States states;

    Bits(LongBinaryOperator operator, Arena arena) {
        this.operator = operator;
        this.states = new States(2, arena);
    }

    @Override
    public void grow(int groupCount) {
        states.grow(groupCount);
    }

    @Override
    public void add(Groups groups, Batch arguments) {
        Vector column = arguments.column(0);
        for (int row = 0; row < arguments.rowCount(); row++) {
            combine(groups.ids()[row], column.values().getLong(column.slot(row)));
        }
    }

    @Override
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        for (int i = 0; i < groups.length; i++) {
            long state = ((Bits) other).states.address(otherGroups[i]);
            if (!isEmpty(state)) {
                combine(groups[i], Memory.getLong(state));
            }
        }
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        long state = states.address(group);
        results.set(row, isEmpty(state) ? null : Memory.getLong(state));
    }

    private void combine(int group, long bits) {
        long state = states.address(group);
        Memory.putLong(state, isEmpty(state) ? bits : operator.applyAsLong(Memory.getLong(state), bits));
        Memory.putLong(state + 8, 1);
    }

    private static boolean isEmpty(long state) {
        return Memory.getLong(state + 8) == 0;
    }
}
