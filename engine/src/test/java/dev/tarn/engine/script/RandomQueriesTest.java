package dev.tarn.engine.script;

import static org.junit.jupiter.api.Assertions.assertAll;

import dev.tarn.engine.script.random.RandomQuery;
import dev.tarn.engine.script.random.RandomTables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random queries against DuckDB. {@code testdata/sql/README.md} says how to run more. */
class RandomQueriesTest {
    private static final long FIRST_SEED = Long.getLong("tarn.firstSeed", 0);
    private static final long QUERIES = Long.getLong("tarn.randomQueries", 80);

    @Test
    void everyConfigurationAgreesWithDuckDb(@TempDir Path lake) throws SQLException {
        try (Engines engines = new Engines(lake)) {
            engines.prepare(RandomTables.forDuckDb(), RandomTables.forTarn());
            assertAll(LongStream.range(FIRST_SEED, FIRST_SEED + QUERIES)
                    .<Executable>mapToObj(seed -> () -> engines.check(step(seed))));
        }
    }

    private static ScriptStep step(long seed) {
        String label = "/* seed " + seed + " */ ";
        return new ScriptStep(1, label + RandomQuery.forTarn(seed), label + RandomQuery.forDuckDb(seed), null, null);
    }
}
