package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked as a user would: read-only, under a path with a space, and reached through a link. */
class DistributionIT {
    @TempDir
    Path home;

    @Test
    void runsTheTourFromArchivedClassesAndOpensAPrompt() throws Exception {
        Path programs = Files.createDirectory(home.resolve("my programs"));
        run("tar", "-xzf", System.getProperty("tarn.archive"), "--strip-components=1", "-C", programs.toString());
        run("chmod", "-R", "a-w", programs.toString());
        String tarn = Files.createSymbolicLink(home.resolve("tarn"), programs.resolve("bin/tarn"))
                .toString();
        Files.createSymbolicLink(home.resolve("testdata"), programs.resolve("testdata"));
        String unpacked = run("find", programs.toString());
        try {
            assertThat(run(tarn, "--format", "csv", "-f", "testdata/tour.sql"))
                    .contains("120 rows in 2 files", "2024,2,72,19\n2024,3,48,9\n")
                    .doesNotContainIgnoringCase("warning");
            assertThat(run("env", "TARN_JAVA_OPTS=-Xlog:class+load", tarn, "-c", "SELECT 1"))
                    .contains("dev.tarn.engine.Session source: shared objects file")
                    .doesNotContain("org.jline.");
            String rows = "SELECT * FROM read_parquet('target/tour/requests')";
            assertThat(run("env", "TARN_JAVA_OPTS=-Xlog:library", tarn, "-c", rows))
                    .contains(".native/libsqlitejdbc.", ".native/libsnappyjava.");
            assertThat(run("env", "XDG_CACHE_HOME=/dev/null/none", tarn, "--version"))
                    .matches("tarn \\d.*\n");
            assertThat(
                            run(
                                    "bash",
                                    "-c",
                                    "./tarn --format csv -c 'SELECT * FROM range(100000000000)' | head -1 >/dev/null; echo ${PIPESTATUS[0]}"))
                    .isEqualTo("141\n");

            try (PseudoTerminal terminal =
                    new PseudoTerminal(List.of(tarn, "--catalog", "lake.db"), home, 80, cache())) {
                terminal.typeAfresh("SELECT count(*) FROM read_parquet('target/tour/requests');\r");
                terminal.await(" 120 ");
                terminal.typeAfresh(".quit\r");
                assertThat(terminal.exitStatus()).isZero();
                assertThat(terminal.raw()).doesNotContainIgnoringCase("warning");
            }
            assertThat(run("find", programs.toString())).isEqualTo(unpacked);
        } finally {
            run("chmod", "-R", "u+w", programs.toString());
        }
    }

    private Map<String, String> cache() {
        return Map.of("XDG_CACHE_HOME", home.resolve("cache").toString(), "JAVA_HOME", System.getProperty("java.home"));
    }

    /** Gives the output and the errors together. */
    private String run(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment().putAll(cache());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
