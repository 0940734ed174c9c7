package dev.tarn.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code bin/bench [--scale N] [--data DIR] [GROUP...]}. */
public final class Bench {
    /** Groups in which memory says something about the engine, and not only about the JVM. */
    private static final Set<String> LARGE_GROUPS = Set.of("prune", "glob", "files", "scan", "csv", "write");

    private Bench() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        double scale = 1;
        Path folder = Path.of(System.getProperty("tarn.home", "."), "target", "bench-data");
        List<String> groups = new ArrayList<>();
        for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals("--scale") && rest.hasNext()) {
                scale = Double.parseDouble(rest.next());
            } else if (argument.equals("--data") && rest.hasNext()) {
                folder = Path.of(rest.next());
            } else if (Workloads.GROUPS.contains(argument)) {
                groups.add(argument);
            } else {
                System.err.println("usage: bin/bench [--scale N] [--data DIR] [GROUP...]; groups: " + Workloads.GROUPS);
                System.exit(1);
            }
        }
        print("%-32s %10s %10s %8s   (%d threads)", "", "Tarn ms", "DuckDB ms", "ratio", Engines.THREADS);
        for (String group : groups.isEmpty() ? Workloads.GROUPS : groups) {
            if (group.equals("space")) {
                ProjectionSpace.measure(new DataSets(folder, scale))
                        .forEach((power, time) -> print("  %-30s %10.2f", "10^" + power + " candidates", time));
                continue;
            }
            double ratio = run(group, new DataSets(folder, scale));
            String memory = LARGE_GROUPS.contains(group) ? "   peak " + PeakMemory.of(folder, scale, group) : "";
            print("%-54s %7.2fx%s", group, ratio, memory);
        }
    }

    /** Returns the geometric mean of the ratios. */
    private static double run(String group, DataSets data) throws IOException, SQLException {
        try (Connection tarn = Engines.tarn();
                Connection duckDb = Engines.duckDb()) {
            List<Workload> workloads = new Workloads(data, tarn, duckDb).group(group);
            double logarithms = 0;
            for (Workload workload : workloads) {
                Timing timing = Timing.of(workload);
                print("  %-30s %10.2f %10.2f %7.2fx", workload.name(), timing.tarn(), timing.duckDb(), timing.ratio());
                logarithms += Math.log(timing.ratio());
            }
            return Math.exp(logarithms / workloads.size());
        } finally {
            data.emptyTarget(DataSets.WRITTEN);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
