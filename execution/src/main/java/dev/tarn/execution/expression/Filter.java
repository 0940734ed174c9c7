package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;

/** A condition compiled to work on some of a batch's rows, like a {@link Node}. */
interface Filter {
    /** Writes the rows that pass to {@code selected}, which may be {@code rows} itself, and returns their number. */
    int select(Batch batch, int[] rows, int count, int[] selected);
}
