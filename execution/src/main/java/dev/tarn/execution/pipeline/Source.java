package dev.tarn.execution.pipeline;

import dev.tarn.core.memory.Arena;
import java.util.List;

/**
 * Where a pipeline's rows come from, in morsels that workers take one at a time.
 *
 * @param <M> a morsel: a step of a walk, a file, a row group, a range of rows
 */
public interface Source<M> extends AutoCloseable {
    /** The first morsels, in order. Called once, when everything that the pipeline depends on has run. */
    List<M> start();

    /** A reader for one worker. Thread-safe. */
    Reader<M> newReader(Arena scratch);

    /** Called when the workers have stopped without a failure, perhaps early. It can still fail the statement. */
    default void finish() {}

    /** Called last, however the pipeline ended. */
    @Override
    default void close() {}

    @FunctionalInterface
    interface Reader<M> {
        /** Lets exceptions from the output pass, which is also how a pipeline stops early. */
        void read(M morsel, Output<M> output);
    }

    interface Output<M> extends BatchConsumer {
        /** Offers more work to all workers. Forks are ordered after the current morsel's rows, as they are made. */
        void fork(List<M> morsels);

        /** Throws if the pipeline is to stop. For a reader that works for long without giving rows. */
        void checkRunning();
    }
}
