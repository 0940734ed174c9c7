package dev.tarn.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts in {@code testdata/sql}, and seeded random queries, against DuckDB. */
class SqlScriptsTest {
    private static final int RANDOM_QUERIES = Integer.getInteger("tarn.randomQueries", 60);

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

    @Test
    void randomJoinsAndSubqueriesAgree() throws SQLException, IOException {
        run(IntStream.range(0, RANDOM_QUERIES)
                .mapToObj(seed -> ScriptStep.comparing(new RandomQuery(new Random(seed)).query()))
                .toList());
    }

    private static void run(List<ScriptStep> steps) throws SQLException, IOException {
        assertThat(steps).isNotEmpty();
        try (Engines engines = new Engines(lake)) {
            Assertions.assertAll(steps.stream().<Executable>map(step -> () -> engines.check(step)));
        }
    }
}
