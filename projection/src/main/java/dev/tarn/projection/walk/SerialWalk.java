package dev.tarn.projection.walk;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Partition;
import dev.tarn.projection.WalkStep;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a walk on the caller's thread, in the table's order, and no further than it is asked to. */
public final class SerialWalk {
    /** Steps and files, the next one first. */
    private final Deque<Object> pending = new ArrayDeque<>();

    public SerialWalk(WalkStep start) {
        pending.push(start);
    }

    public record Found(Partition partition, Entry file) {}

    /** Null after the last file. */
    public @Nullable Found next() {
        while (pending.peek() instanceof WalkStep step) {
            pending.pop();
            run(step);
        }
        return (Found) pending.poll();
    }

    public List<Found> remaining() {
        List<Found> files = new ArrayList<>();
        for (Found found = next(); found != null; found = next()) {
            files.add(found);
        }
        return files;
    }

    private void run(WalkStep step) {
        Deque<Object> lastFirst = new ArrayDeque<>();
        step.run(new WalkStep.Findings() {
            @Override
            public void step(WalkStep next) {
                lastFirst.push(next);
            }

            @Override
            public void file(Partition partition, Entry file) {
                lastFirst.push(new Found(partition, file));
            }
        });
        lastFirst.forEach(pending::push);
    }
}
