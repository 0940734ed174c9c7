package dev.tarn.storage.text.infer;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs tasks 0 to {@code count - 1}, on any threads, and returns when none is running. */
@FunctionalInterface
public interface Tasks {
    Tasks IN_TURN = (count, task) -> IntStream.range(0, count).forEach(task);

    void forEach(int count, IntConsumer task);
}
