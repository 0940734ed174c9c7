package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's commands as they stand there. */
class ReadmeTest {
    private record Output(String out, String err) {}

    @TempDir
    Path directory;

    private String readme;

    @BeforeEach
    void checkOut() throws IOException {
        readme = Files.readString(Path.of("../README.md"));
        Files.createSymbolicLink(
                directory.resolve("testdata"), Path.of("../testdata").toRealPath());
    }

    @Test
    void theTourRunsTwice() {
        for (int run = 0; run < 2; run++) {
            Output output = run(0);

            assertThat(output.err).contains("120 rows in 2 files");
            assertThat(output.out)
                    .contains("/,10,48839", "directories_listed=2 files_opened=2")
                    .endsWith("2024,2,72,19\n2024,3,48,9\n");
        }
    }

    @Test
    void theScriptWritesTwoDays() throws IOException {
        Files.writeString(
                directory.resolve("recent.sql"), matches("(?s)```sql\n(.*?)```").get(0));

        assertThat(run(1).err).contains("24 rows in 2 files");
        assertThat(directory.resolve("target/recent/day=2024-03-01")).isNotEmptyDirectory();
        assertThat(commands()).as("commands, each of which needs a test").hasSize(2);
    }

    private Output run(int command) {
        List<String> arguments = new ArrayList<>(List.of("--format", "csv"));
        arguments.addAll(List.of(commands().get(command).strip().split(" ")));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(
                InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), ShellTest.terminals(false, 0));

        int status = Main.run(arguments, directory, streams);

        assertThat(err.toString(UTF_8)).doesNotContain("warning", "error");
        assertThat(status).isZero();
        return new Output(out.toString(UTF_8), err.toString(UTF_8));
    }

    private List<String> commands() {
        return matches("(?m)^    bin/tarn ([^#\n]*)");
    }

    private List<String> matches(String pattern) {
        return Pattern.compile(pattern)
                .matcher(readme)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
