package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.execution.pipeline.Workers;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Runs recursive work on one of Tarn's threads, whose stack holds the deepest statement, whatever the caller's does. */
final class LargeStack {
    private LargeStack() {}

    /** Any failure comes out as a TarnException. */
    static <T> T call(Supplier<T> work) {
        return call(work, () -> {});
    }

    /** The same for long work, which an interrupt of the caller's thread stops. It is waited for all the same. */
    static <T> T call(Supplier<T> work, Runnable stop) {
        AtomicReference<T> result = new AtomicReference<>();
        CountDownLatch ended = new CountDownLatch(1);
        Workers workers = new Workers();
        workers.start(() -> {
            try {
                result.set(work.get());
            } finally {
                ended.countDown();
            }
        });
        try {
            if (!workers.hasFailed()) {
                ended.await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stop.run();
        }
        workers.join();
        return requireNonNull(result.get());
    }
}
