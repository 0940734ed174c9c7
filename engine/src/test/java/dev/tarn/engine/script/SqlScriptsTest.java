package dev.tarn.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts in {@code testdata/sql} against DuckDB. */
class SqlScriptsTest {
    @TempDir
    static Path lake;

    @BeforeAll
    static void writeLake() throws SQLException, IOException {
        Engines.writeLake(lake);
    }

    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        return Engines.scripts().stream()
                .map(script -> dynamicTest(script.getFileName().toString(), () -> run(Engines.read(script))));
    }

    private static void run(List<ScriptStep> steps) throws SQLException, IOException {
        assertThat(steps).isNotEmpty();
        try (Engines engines = new Engines(lake)) {
            engines.declareTables();
            Assertions.assertAll(steps.stream().<Executable>map(step -> () -> engines.check(step)));
        }
    }
}
