package dev.tarn.execution.aggregate;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;

/** The state of one aggregate, for all groups of one worker. */
interface Accumulator {
    /** Makes room for groups below this number. */
    void grow(int groupCount);

    /** Adds each row of the arguments to its group. */
    void add(Groups groups, Batch arguments);

    /** Adds the listed groups of another accumulator of the same aggregate to groups of this one. */
    void merge(Accumulator other, int[] otherGroups, int[] groups);

    /** Writes the result of a group to a fresh row. */
    void write(int group, FlatVector results, int row);
}
