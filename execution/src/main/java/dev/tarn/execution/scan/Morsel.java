package dev.tarn.execution.scan;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Partition;
import dev.tarn.projection.WalkStep;
import dev.tarn.storage.format.Split;
import java.util.ArrayList;
import java.util.List;

/** A piece of a scan that one worker takes. */
public sealed interface Morsel {
    /** A step in the search for files. */
    record Search(WalkStep step) implements Morsel {}

    /** A whole file, or a part that its format has split off. */
    record Read(Partition partition, Split split) implements Morsel {}

    /** Morsels that are each too small to be worth scheduling, in order. */
    record Bundle(List<Morsel> parts) implements Morsel {}

    /** Runs a step, and returns what it finds in the table's order. */
    static List<Morsel> foundBy(WalkStep step) {
        List<Morsel> found = new ArrayList<>();
        step.run(new WalkStep.Findings() {
            @Override
            public void step(WalkStep next) {
                found.add(new Search(next));
            }

            @Override
            public void file(Partition partition, Entry file) {
                found.add(new Read(partition, new Split.WholeFile(file)));
            }
        });
        return found;
    }
}
