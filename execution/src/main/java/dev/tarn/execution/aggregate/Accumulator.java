package dev.tarn.execution.aggregate;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;

/**
 * The state of one aggregate, for all groups of one worker. It is never spilled, but all of its memory must be taken from
 * or charged to its arena, whose size decides when rows are.
 */
interface Accumulator {
    /** Makes room for groups below this number. */
    void grow(int groupCount);

    /** Adds each row of the arguments to its group. */
    void add(Groups groups, Batch arguments);

    /**
     * Adds the listed groups of another accumulator of the same aggregate to groups of this one, at a cost in proportion
     * to those groups. It copies what it keeps, and other threads may be reading the other too.
     */
    void merge(Accumulator other, int[] otherGroups, int[] groups);

    /** Writes the result of a group to a fresh row. */
    void write(int group, FlatVector results, int row);

    /** Writes the results of the listed groups to the first rows. Threads may do so at once for different groups. */
    default void write(int[] groups, FlatVector results) {
        for (int row = 0; row < groups.length; row++) {
            write(groups[row], results, row);
        }
    }
}
