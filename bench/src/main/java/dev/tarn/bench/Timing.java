package dev.tarn.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The warm median times of a workload, in milliseconds. */
record Timing(double tarn, double duckDb) {
    private static final int FEWEST_WARM_UP_RUNS = 2;
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final int FEWEST_ROUNDS = 7;
    private static final Duration MEASURING = Duration.ofSeconds(2);

    double ratio() {
        return duckDb / tarn;
    }

    /** Checks that the engines agree, and then lets them take turns, so that a noisy moment hits both. */
    static Timing of(Workload workload) throws IOException, SQLException {
        Answer ours = warmUp(workload.tarn());
        Answer theirs = warmUp(workload.duckDb());
        if (!ours.agreesWith(theirs)) {
            throw new IllegalStateException(workload.name() + ": Tarn gives " + ours + " and DuckDB " + theirs);
        }
        List<Double> tarn = new ArrayList<>();
        List<Double> duckDb = new ArrayList<>();
        long end = System.nanoTime() + MEASURING.toNanos();
        while (tarn.size() < FEWEST_ROUNDS || System.nanoTime() < end) {
            tarn.add(time(workload.tarn()));
            duckDb.add(time(workload.duckDb()));
        }
        return new Timing(median(tarn), median(duckDb));
    }

    /** For work that has no peer. */
    static double alone(Task task) throws IOException, SQLException {
        warmUp(task);
        List<Double> times = new ArrayList<>();
        while (times.size() < FEWEST_ROUNDS) {
            times.add(time(task));
        }
        return median(times);
    }

    private static Answer warmUp(Task task) throws IOException, SQLException {
        long end = System.nanoTime() + WARM_UP.toNanos();
        for (int runs = 1; ; runs++) {
            task.prepare();
            Answer answer = task.run();
            if (runs >= FEWEST_WARM_UP_RUNS && System.nanoTime() >= end) {
                return task.outcome(answer);
            }
        }
    }

    private static double time(Task task) throws IOException, SQLException {
        task.prepare();
        long start = System.nanoTime();
        task.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(List<Double> times) {
        Collections.sort(times);
        return times.get(times.size() / 2);
    }
}
