package dev.tarn.storage.text.infer;

import dev.tarn.projection.Location;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs tasks 0 to {@code count - 1}, on any threads, and returns when none is running. */
@FunctionalInterface
public interface Tasks {
    Tasks IN_TURN = (count, task) -> IntStream.range(0, count).forEach(task);

    void forEach(int count, IntConsumer task);

    /** For tasks that each read little from files like this one, and may mostly wait. */
    default Tasks reading(Location file) {
        return this;
    }
}
