package dev.tarn.execution.window;

import dev.tarn.core.vector.FlatVector;

/** One worker's means to compute one window function. It can be asked for any rows, in any order. */
interface Evaluator {
    /** Fills fresh results for a batch of consecutive rows. They are valid until the next call. */
    void evaluate(long first, int count, FlatVector results);
}
