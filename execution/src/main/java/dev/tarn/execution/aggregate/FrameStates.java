package dev.tarn.execution.aggregate;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.plan.AggregateCall;
import java.util.List;
import java.util.Set;

/** An aggregate's states for a window, which numbers them as it likes. */
public final class FrameStates {
    private static final Set<String> SUMMARIES =
            Set.of("count count_if sum avg min max min_by max_by arbitrary any_value bool_and bool_or every"
                    .concat(" stddev stddev_samp stddev_pop variance var_samp var_pop")
                    .split(" "));

    private final CallState state;
    private final Groups groups = new Groups();

    /** The types are those of the batches that will be added. */
    public FrameStates(AggregateCall call, List<Type> types, Cancellation cancellation, Arena arena) {
        this.state = new CallState(call, types, cancellation, arena);
    }

    /** Whether a state has a fixed size, and can take rows and other states in any order. */
    public static boolean isSummary(String function) {
        return SUMMARIES.contains(function);
    }

    public void grow(int count) {
        state.accumulator.grow(count);
    }

    /** Adds each row to its state. */
    public void add(int[] states, Batch rows) {
        System.arraycopy(states, 0, groups.beginMany(), 0, rows.rowCount());
        state.add(groups, rows);
    }

    /** Adds states to others, pair after pair, so a later pair sees an earlier one's outcome. Only for summaries. */
    public void merge(FrameStates from, int[] sources, int[] targets) {
        state.accumulator.merge(from.state.accumulator, sources, targets);
    }

    /** Writes a state's result to a fresh row, which is valid until the state changes. */
    public void write(int number, FlatVector results, int row) {
        state.accumulator.write(number, results, row);
    }
}
