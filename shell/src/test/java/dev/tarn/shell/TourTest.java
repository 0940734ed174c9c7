package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first command. */
class TourTest {
    @Test
    void runsTwiceWithNoWarning(@TempDir Path directory) throws IOException {
        Files.createSymbolicLink(
                directory.resolve("testdata"), Path.of("../testdata").toRealPath());
        for (int run = 0; run < 2; run++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            Streams streams = new Streams(
                    InputStream.nullInputStream(),
                    out,
                    new PrintStream(err, true, UTF_8),
                    ShellTest.terminals(false, 0));

            int status = Main.run(List.of("--format", "csv", "-f", "testdata/tour.sql"), directory, streams);

            assertThat(err.toString(UTF_8)).contains("120 rows in 2 files").doesNotContain("warning", "error");
            assertThat(status).isZero();
            assertThat(out.toString(UTF_8))
                    .contains("/,10,48839", "directories_listed=2 files_opened=2")
                    .endsWith("2024,2,72,19\n2024,3,48,9\n");
        }
    }
}
