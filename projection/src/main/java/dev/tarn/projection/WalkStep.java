package dev.tarn.projection;

/**
 * A small piece of the search for files, at most one listing. Steps run in any order, on any thread, or never: the scan
 * schedules them between its reads, so the walk is lazy and parallel and a LIMIT stops it.
 */
@FunctionalInterface
public interface WalkStep {
    void run(Findings findings);

    /** What a step finds, in the table's order. */
    interface Findings {
        void step(WalkStep next);

        /** A data file. All files of one partition come with the same instance. */
        void file(Partition partition, Entry file);
    }
}
