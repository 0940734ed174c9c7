package dev.tarn.execution.window;

import dev.tarn.core.vector.Batch;
import dev.tarn.execution.aggregate.FrameStates;
import java.util.Arrays;

/** A list of states that are to be added to others, in order. Reused. */
final class Merges {
    private int[] sources = new int[Batch.CAPACITY];
    private int[] targets = new int[Batch.CAPACITY];
    private int count;

    void add(int source, int target) {
        if (count == sources.length) {
            sources = Arrays.copyOf(sources, 2 * count);
            targets = Arrays.copyOf(targets, 2 * count);
        }
        sources[count] = source;
        targets[count++] = target;
    }

    /** Carries them out, and empties the list. */
    void apply(FrameStates from, FrameStates to) {
        to.merge(from, Arrays.copyOf(sources, count), Arrays.copyOf(targets, count));
        count = 0;
    }
}
