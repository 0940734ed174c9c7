package dev.tarn.execution.pipeline;

import dev.tarn.core.vector.Batch;

/** One worker's end of an operator or a sink. */
@FunctionalInterface
public interface BatchConsumer {
    /** The batch has at least one row, and is valid only during the call. */
    void accept(Batch batch);
}
