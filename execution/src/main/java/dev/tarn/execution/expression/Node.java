package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;

/** An expression compiled to work on some of a batch's rows: the first {@code count} of {@code rows}, ascending. */
interface Node {
    /**
     * Returns the value for {@code rows[i]} at position {@code i}. There is at least one row. The result is valid until
     * the next call, and while the batch and {@code rows} are unchanged.
     */
    Vector evaluate(Batch batch, int[] rows, int count);
}
