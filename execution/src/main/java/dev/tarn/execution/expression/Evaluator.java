package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;

/** A compiled expression, for one thread. It reads only the columns that the expression names. */
public interface Evaluator {
    /** The batch has rows. The result is valid until the next call, and while the batch is. */
    Vector evaluate(Batch batch);
}
