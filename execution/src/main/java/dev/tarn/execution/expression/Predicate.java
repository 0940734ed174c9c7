package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;

/** A compiled condition, for one thread. It reads only the columns that the expression names. */
public interface Predicate {
    /** Selects the rows where the condition is TRUE. The batch has rows. */
    void select(Batch batch, Selection selected);
}
