package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;

/** Where a pipeline's rows end. Whoever made it finishes it, after the pipeline has run. */
public interface Sink {
    /** An ordered sink is asked for one consumer, which gets all rows in their source's order, one call at a time. */
    default boolean isOrdered() {
        return false;
    }

    /**
     * A consumer for one worker. Thread-safe. Pipelines run into a sink in turn, each with its own scratch, so a new
     * scratch means that the earlier consumers are done.
     *
     * @param scratch closed when the pipeline ends, so it cannot hold what the sink keeps
     */
    BatchConsumer newConsumer(Arena scratch);
}
