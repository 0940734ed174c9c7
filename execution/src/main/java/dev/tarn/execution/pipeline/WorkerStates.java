package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a sink keeps for each worker. Each pipeline that runs into the sink takes over the states of the last, or a
 * union, or a join that has spilled, would leave a set of them for each of its parts.
 */
public final class WorkerStates<T> {
    private final Supplier<T> maker;
    private final List<T> states = new ArrayList<>();
    private @Nullable Arena pipelineScratch;
    private int inUse;

    public WorkerStates(Supplier<T> maker) {
        this.maker = maker;
    }

    /** The state for the worker that has asked {@link Sink#newConsumer} with this scratch. */
    public synchronized T take(Arena scratch) {
        if (scratch != pipelineScratch) {
            pipelineScratch = scratch;
            inUse = 0;
        }
        if (inUse == states.size()) {
            states.add(maker.get());
        }
        return states.get(inUse++);
    }

    public synchronized List<T> all() {
        return List.copyOf(states);
    }
}
