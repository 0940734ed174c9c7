package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellTest {
    private static final String AWKWARD =
            "SELECT * FROM (VALUES (1, '日本'), (20, ''), (NULL, 'a|*\033\n')) v(n, \"<b>\") ORDER BY n";

    @TempDir
    Path directory;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private OutputStream sink = out;
    private byte[] input = {};
    private boolean terminal;

    @Test
    void table() {
        assertThat(output("-c", AWKWARD)).isEqualTo("""
                ┌──────┬─────────────┐
                │    n │ <b>         │
                ├──────┼─────────────┤
                │    1 │ 日本        │
                │   20 │             │
                │ NULL │ a|*\\u001b\\n │
                └──────┴─────────────┘
                3 rows
                """);
    }

    @Test
    void aLongTableKeepsEveryRow() {
        assertThat(output("-c", "SELECT * FROM range(10001)").lines())
                .hasSize(10_006)
                .contains("│ 10000 │")
                .endsWith("10001 rows");
    }

    @Test
    void markdown() {
        assertThat(output("--format=markdown", "-c", AWKWARD)).isEqualTo("""
                | n | \\<b\\> |
                | ---: | --- |
                | 1 | 日本 |
                | 20 |  |
                | NULL | a\\|\\*\\\\u001b\\\\n |
                """);
    }

    @Test
    void csvIsExactExceptOnATerminal() {
        assertThat(output("--format", "csv", "-c", AWKWARD)).isEqualTo("n,<b>\n1,日本\n20,\"\"\n,\"a|*\033\n\"\n");
        terminal = true;
        assertThat(output("--format", "csv", "-c", AWKWARD)).endsWith("\"a|*\\u001b\n\"\n");
    }

    @Test
    void aPlanIsPlainText() {
        assertThat(output("-c", "EXPLAIN SELECT * FROM range(3)")).isNotBlank().doesNotContain("┌", "1 row");
    }

    @Test
    void aCatalogFileKeepsADefinitionThatPrintsAsPlainText() {
        output("--catalog", "lake.db", "-c", "CREATE TABLE t (id INT)");
        assertThat(output("--catalog", "lake.db", "-c", "SHOW CREATE TABLE t"))
                .isEqualTo("CREATE TABLE `t` (\n  `id` INT)\n");
    }

    @Test
    void scriptsShareASessionWithItsMountsClockAndSettings() throws IOException {
        Files.writeString(Files.createDirectory(directory.resolve("data")).resolve("part"), "7\n");
        Files.writeString(directory.resolve("t.sql"), "CREATE EXTERNAL TABLE t (id INT) LOCATION 's3://b/k=v'");

        String rows = output(
                "--mount", "s3://b/k=v=./data",
                "--now", "2024-03-01T16:00:00Z",
                "--set", "time_zone=Asia/Tokyo",
                "--format", "json",
                "-f", "t.sql",
                "-c", "SELECT id, current_date FROM t");

        assertThat(rows).isEqualTo("{\"id\":7,\"_col1\":\"2024-03-02\"}\n");
    }

    @Test
    void aScriptStopsAtItsFirstError() {
        input = "SELECT 1 AS a;\nSELECT\n  nope;\nSELECT 3;".getBytes(UTF_8);

        assertThat(run("--format", "csv")).isEqualTo(1);
        assertThat(out.toString(UTF_8)).isEqualTo("a\n1\n");
        assertThat(err.toString(UTF_8))
                .startsWith("error: ")
                .containsIgnoringCase("line 3")
                .contains("nope")
                .endsWith("[COLUMN_NOT_FOUND, SQLSTATE 42703]\n");
    }

    @Test
    void thePromptCarriesOnAfterAnError() {
        terminal = true;
        input = "SELEC 1;\nSELECT 2 AS a;\n".getBytes(UTF_8);

        assertThat(output("--format", "csv")).isEqualTo("a\n2\n");
        assertThat(err.toString(UTF_8)).contains("SYNTAX_ERROR", "tarn> ");
    }

    @Test
    void aScriptMustBeUtf8() {
        input = "SELECT 'é'".getBytes(ISO_8859_1);

        assertThat(run()).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("not valid UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 141, false", "No space left on device, 1, true"})
    void aFailedWriteEndsTheQuery(String reason, int status, boolean reported) {
        sink = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(reason);
            }
        };

        assertThat(run("--format", "csv", "-c", "SELECT * FROM range(1000000000000)"))
                .isEqualTo(status);
        assertThat(err.toString(UTF_8).contains(reason)).isEqualTo(reported);
    }

    @ParameterizedTest
    @CsvSource({
        "--nope, no option --nope",
        "-c, -c needs a value",
        "x.sql, with -f",
        "-f x.sql, no script file",
        "--format xml, not 'xml'",
        "--mount s3://b, PREFIX=DIR",
        "--now today, not 'today'",
        "--set threads, NAME=VALUE",
        "--set nope=1, no setting 'nope'",
        "--catalog ., INVALID_CATALOG"
    })
    void aBadArgumentIsNamed(String arguments, String message) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains(message).hasLineCount(1);
    }

    @Test
    void markdownKeepsTablesApartAndNamesReadable() {
        assertThat(output("--format=markdown", "-c", "SELECT '_a_' AS user_id; SELECT '__b__'"))
                .isEqualTo("""
                | user_id |
                | --- |
                | _a\\_ |

                | _col0 |
                | --- |
                | \\__b\\_\\_ |
                """);
    }

    @Test
    void theLaunchersTrainingScriptRuns() {
        Path script = Path.of("src/main/launcher/training.sql").toAbsolutePath();
        assertThat(output("-f", script.toString())).contains("files_opened=1");
    }

    private String output(String... arguments) {
        assertThat(run(arguments)).as(() -> err.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    private int run(String... arguments) {
        out.reset();
        PrintStream messages = new PrintStream(err, true, UTF_8);
        Streams streams = new Streams(new ByteArrayInputStream(input), sink, messages, terminal, terminal);
        return Main.run(List.of(arguments), directory, streams);
    }
}
