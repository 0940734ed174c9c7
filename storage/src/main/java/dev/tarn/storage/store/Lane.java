package dev.tarn.storage.store;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs tasks in the background in the order of their coming, a bounded number at a time. Thread-safe. */
public final class Lane {
    private final int width;
    private final Queue<FutureTask<?>> waiting = new ArrayDeque<>();
    private int threads;

    public Lane(int width) {
        this.width = width;
    }

    public synchronized void add(FutureTask<?> task) {
        waiting.add(task);
        if (threads < width) {
            Requests.POOL.execute(this::work);
            threads++;
        }
    }

    /** Starts a task at once, unless it has begun. It may also be waiting here. */
    public void hurry(FutureTask<?> task) {
        if (!task.isDone()) {
            Requests.POOL.execute(task);
        }
    }

    private void work() {
        for (Runnable task = next(); task != null; task = next()) {
            task.run();
            // The interrupt that cancelled one task must not reach the next.
            Thread.interrupted();
        }
    }

    private synchronized @Nullable Runnable next() {
        Runnable task = waiting.poll();
        if (task == null) {
            threads--;
        }
        return task;
    }
}
