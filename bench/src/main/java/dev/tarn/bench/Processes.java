package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs each engine in a process of its own. */
final class Processes {
    private Processes() {}

    /** The last row that the script prints. */
    static Answer tarnShell(String script) throws IOException {
        String launcher =
                Path.of(System.getProperty("tarn.home", "."), "bin", "tarn").toString();
        return new Answer(List.of(lastLine(List.of(launcher, "--format", "csv", "-c", script))));
    }

    static Answer duckDb(String query) throws IOException {
        return new Answer(List.of(java(DuckDbQuery.class, List.of(query))));
    }

    /** The last line that a main class of this program prints. */
    static String java(Class<?> main, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home", ""), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path", ""),
                main.getName()));
        command.addAll(arguments);
        return lastLine(command);
    }

    private static String lastLine(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        try {
            if (process.waitFor() != 0) {
                throw new IOException(command.get(0) + " failed: " + output);
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException(command.get(0));
        }
        return output.substring(output.lastIndexOf('\n') + 1);
    }

    /** Prints a query's one row as CSV. */
    static final class DuckDbQuery {
        private DuckDbQuery() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection duckDb = Engines.duckDb()) {
                System.out.println(Answer.of(duckDb, arguments[0]).values().stream()
                        .map(String::valueOf)
                        .collect(joining(",")));
            }
        }
    }
}
