package dev.tarn.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The peak resident memory of a fresh JVM in which only Tarn runs a group, once. It is read from Linux's procfs. */
final class PeakMemory {
    private static final Path STATUS = Path.of("/proc/self/status");

    private PeakMemory() {}

    static String of(Path folder, double scale, String group, List<String> settings) throws IOException {
        if (!Files.exists(STATUS)) {
            return "unknown";
        }
        List<String> arguments = new ArrayList<>(List.of(folder.toString(), String.valueOf(scale), group));
        arguments.addAll(settings);
        return Processes.java(PeakMemory.class, arguments);
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        DataSets data = new DataSets(Path.of(arguments[0]), Double.parseDouble(arguments[1]));
        try (Connection tarn = Engines.tarn(List.of(arguments).subList(3, arguments.length));
                Connection peer = Engines.tarn()) {
            // DuckDB is not loaded, and its side is never run. A second session of Tarn takes its declarations.
            for (Workload workload : new Workloads(data, tarn, peer).group(arguments[2])) {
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
