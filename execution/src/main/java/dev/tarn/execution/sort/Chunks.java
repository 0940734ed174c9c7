package dev.tarn.execution.sort;

import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/** Cuts a pass over many rows into pieces, which the statement's threads share and between which a cancel is seen. */
record Chunks(QueryContext context) {
    /** A multiple of a batch. */
    static final int ROWS = 1 << 17;

    interface Action {
        void run(int from, int to);
    }

    interface Measure<T> {
        T of(int from, int to);
    }

    static int count(int rows) {
        return (rows + ROWS - 1) / ROWS;
    }

    void forEach(int from, int to, Action action) {
        if (to - from <= ROWS) {
            action.run(from, to);
            return;
        }
        Workers.forEach(context, count(to - from), chunk -> {
            int first = from + chunk * ROWS;
            action.run(first, Math.min(first + ROWS, to));
        });
    }

    /** The pieces' measures are combined in any order. */
    <T> T reduce(int from, int to, BinaryOperator<T> combiner, Measure<T> measure) {
        if (to - from <= ROWS) {
            return measure.of(from, to);
        }
        List<T> parts = Collections.synchronizedList(new ArrayList<>());
        forEach(from, to, (first, end) -> parts.add(measure.of(first, end)));
        return parts.stream().reduce(combiner).orElseThrow();
    }
}
