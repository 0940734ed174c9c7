package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;

/** A stage that turns each batch into any number of batches and holds none back. */
@FunctionalInterface
public interface Operator {
    /** One worker's instance. Thread-safe. */
    BatchConsumer newConsumer(BatchConsumer next, Arena scratch);
}
