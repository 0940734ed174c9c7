package dev.tarn.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell as a process in a pseudo-terminal. Starting one is slow, so each test is a whole session. */
class TerminalTest {
    private static final String CTRL_C = "\003";
    private static final String CTRL_D = "\004";
    private static final String UP = "\033OA";
    private static final String ENDLESS =
            "SELECT max(i * i % 7) FROM range(1000000000) a(i), range(1000000) b(j) WHERE i + j <> 5";
    private static final String COLOUR = "\033\\[[0-9;]*3\\d[;m]";

    @TempDir
    Path home;

    @Test
    void aSessionAtThePrompt() throws Exception {
        Files.writeString(home.resolve("visitors.csv"), "name,city\nAda,東京\n");
        try (PseudoTerminal terminal = start(80, Map.of())) {
            assertThat(terminal.await("tarn>")).contains("catalog is in memory").doesNotContain("WARNING");

            terminal.typeAfresh("CREATE VIEW guests AS\r");
            terminal.await("->");
            terminal.type("sel\t* FROM 'vis\t';\r");
            assertThat(terminal.await("Created view")).contains("   -> select * FROM 'visitors.csv';");

            terminal.typeAfresh("SELECT g.city, 'a\\b!!;' AS s FROM gue\tg WHERE g.na\t= 'Ada';\r");
            assertThat(terminal.await("1 row"))
                    .contains("FROM guests g WHERE g.name =", "a\\b!!;")
                    .containsPattern("1 row · .* read 1 partition, 1 file");
            assertThat(terminal.raw()).containsPattern(COLOUR);

            terminal.typeAfresh("SELECT i, chr(27) || ']0;title' AS s FROM range(1000) r(i);\r");
            assertThat(terminal.await("1,000 rows \\(40 shown\\)")).contains("⋮", " 999 │ \\u001b]0;title");
            assertThat(terminal.raw()).doesNotContain("\033]0;");

            terminal.typeAfresh("SELECT ctiy FROM guests;\r");
            assertThat(terminal.await("\\^\\^\\^\\^")).contains("Did you mean 'city'?");

            terminal.typeAfresh("SET fs.s3a.secret.key = 'hunter2';\r");
            terminal.await("hunter2';(?s).*tarn>");
            terminal.typeAfresh(UP);
            terminal.await("tarn> SELECT ctiy FROM guests;");
            terminal.type(CTRL_C);

            terminal.typeAfresh(ENDLESS + "; SELECT 'never' || 'run';\r");
            terminal.await("[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] \\d");
            terminal.type("SELECT 'typed' || 'ahead';\r" + CTRL_C);
            terminal.await("CANCELLED");
            terminal.typeAfresh("SELECT 6 * 7;\r");
            terminal.await(" 42 ");
            assertThat(terminal.raw()).doesNotContain("neverrun", "typedahead");

            terminal.typeAfresh(CTRL_D);
            assertThat(terminal.exitStatus()).isZero();
        }
        Path history = home.resolve(".tarn_history");
        assertThat(history).content().contains("CREATE VIEW guests").doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
                .isEqualTo("rw-------");

        try (PseudoTerminal terminal = start(200, Map.of("NO_COLOR", "1"), "--catalog", "lake.db")) {
            assertThat(terminal.await("tarn>")).contains("lake.db").doesNotContain("in memory");
            terminal.typeAfresh(UP + "\r");
            terminal.await(" 42 ");
            terminal.typeAfresh("SELECT lpad('', 500, 'x');\r");
            assertThat(terminal.await("1 row").lines()).contains("│ " + "x".repeat(195) + "… │");
            terminal.typeAfresh("nonsense;\r");
            terminal.await("SYNTAX_ERROR");
            terminal.typeAfresh(".quit\r");
            assertThat(terminal.exitStatus()).isZero();
            assertThat(terminal.raw()).doesNotContainPattern(COLOUR);
        }
    }

    @Test
    void ctrlCEndsAScript() throws Exception {
        try (PseudoTerminal terminal = start(80, Map.of(), "-c", ENDLESS)) {
            terminal.await("[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] \\d");
            terminal.type(CTRL_C);
            assertThat(terminal.exitStatus()).isEqualTo(130);
        }
    }

    private PseudoTerminal start(int columns, Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "-Dtarn.terminal.input=true",
                "-Dtarn.terminal.output=true",
                "-Dtarn.terminal.error=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return new PseudoTerminal(command, home, columns, environment);
    }
}
