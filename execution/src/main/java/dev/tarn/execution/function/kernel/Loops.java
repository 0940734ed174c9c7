package dev.tarn.execution.function.kernel;

import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;

/** The loops of {@link LoopTemplate}. Those that fill a result pass over the rows that are already NULL in it. */
interface Loops {
    void map(SlotFunction body, Vector left, Vector right, int count, FlatVector result);

    void map(RowFunction body, Row row, int count, FlatVector result);

    /** See {@link Selector#select}. {@code flip} is 1 to select the rows that fail the test, else 0. */
    int select(SlotTest body, int flip, Vector left, Vector right, int[] rows, int count, int[] selected);
}
