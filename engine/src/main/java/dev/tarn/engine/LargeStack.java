package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.execution.pipeline.Workers;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Runs recursive work on one of Tarn's threads, whose stack holds the deepest statement, whatever the caller's does. */
final class LargeStack {
    private LargeStack() {}

    /** Any failure comes out as a TarnException. */
    static <T> T call(Supplier<T> work) {
        AtomicReference<T> result = new AtomicReference<>();
        Workers workers = new Workers();
        workers.start(() -> result.set(work.get()));
        workers.join();
        return requireNonNull(result.get());
    }
}
