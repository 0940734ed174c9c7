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

    /** A search or a read, with the share of the whole scan that it and all that it leads to stand for. */
    record Weighed(Morsel work, double share) implements Morsel {
        /** Divides a share among files by their sizes. A search counts as much as an average file beside it. */
        static List<Weighed> divide(double share, List<Morsel> found) {
            double average = found.stream()
                    .filter(Read.class::isInstance)
                    .mapToLong(Morsel::fileBytes)
                    .average()
                    .orElse(0);
            double perByte = share / (found.size() * (average + 1));
            List<Weighed> weighed = new ArrayList<>(found.size());
            for (Morsel morsel : found) {
                weighed.add(
                        new Weighed(morsel, perByte * (1 + (morsel instanceof Read ? morsel.fileBytes() : average))));
            }
            return weighed;
        }
    }

    /** Morsels that are each too small to be worth scheduling, in order. */
    record Bundle(List<Weighed> parts) implements Morsel {}

    /** The size of the file, if this is a read. */
    default long fileBytes() {
        return this instanceof Read read ? read.split().file().size() : 0;
    }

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
