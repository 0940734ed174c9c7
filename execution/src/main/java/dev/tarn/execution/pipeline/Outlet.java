package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All of a pipeline after its source: some operators and a sink. Several pipelines may run into one, in turn. */
public final class Outlet {
    private final Operator operators;
    private final Sink sink;
    private final @Nullable BatchConsumer ordered;

    private Outlet(Operator operators, Sink sink, @Nullable BatchConsumer ordered) {
        this.operators = operators;
        this.sink = sink;
        this.ordered = ordered;
    }

    /** The arena is the scratch of an ordered sink's consumer, which outlives any one worker. */
    public static Outlet into(Sink sink, Arena arena) {
        return new Outlet((next, scratch) -> next, sink, sink.isOrdered() ? sink.newConsumer(arena) : null);
    }

    public Outlet after(Operator first) {
        return new Outlet(
                (next, scratch) -> first.newConsumer(operators.newConsumer(next, scratch), scratch), sink, ordered);
    }

    /** An entrance for rows that already come one call at a time and in order. */
    public BatchConsumer newSerialConsumer(Arena scratch) {
        return newConsumer(this::orderedConsumer, scratch);
    }

    /** A worker's entrance. If the sink is ordered, the operators end in the gate that puts rows in order. */
    BatchConsumer newConsumer(Supplier<BatchConsumer> gate, Arena scratch) {
        return operators.newConsumer(ordered == null ? sink.newConsumer(scratch) : gate.get(), scratch);
    }

    boolean isOrdered() {
        return ordered != null;
    }

    BatchConsumer orderedConsumer() {
        return Objects.requireNonNull(ordered);
    }
}
