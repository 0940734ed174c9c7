package dev.tarn.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The peak resident memory of a fresh JVM in which only Tarn runs a group, once. It is read from Linux's procfs. */
final class PeakMemory {
    private static final Path STATUS = Path.of("/proc/self/status");

    private PeakMemory() {}

    static String of(Path folder, double scale, String group) throws IOException {
        if (!Files.exists(STATUS)) {
            return "unknown";
        }
        return Processes.java(PeakMemory.class, List.of(folder.toString(), String.valueOf(scale), group));
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        DataSets data = new DataSets(Path.of(arguments[0]), Double.parseDouble(arguments[1]));
        try (Connection tarn = Engines.tarn()) {
            // DuckDB's side is never run, so it needs no connection of its own.
            for (Workload workload : new Workloads(data, tarn, tarn).group(arguments[2])) {
                workload.tarn().prepare();
                workload.tarn().run();
            }
        } finally {
            data.emptyTarget(DataSets.WRITTEN);
        }
        String peak = Files.readAllLines(STATUS).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow();
        System.out.println(Long.parseLong(peak.replaceAll("\\D", "")) / 1024 + " MB");
    }
}
