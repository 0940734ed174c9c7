package dev.tarn.execution.window;

import dev.tarn.core.vector.Batch;

/** For each row of a batch, a stretch of rows: from its start up to, but without, its end. Reused. */
final class Spans {
    final long[] starts = new long[Batch.CAPACITY];
    final long[] ends = new long[Batch.CAPACITY];

    /** Takes the stretches between marks in which the rows lie. */
    void between(Marks marks, long first, int count) {
        marks.fillStarts(first, count, starts);
        marks.fillEnds(first, count, ends);
    }

    boolean areEqual(int left, int right) {
        return starts[left] == starts[right] && ends[left] == ends[right];
    }
}
