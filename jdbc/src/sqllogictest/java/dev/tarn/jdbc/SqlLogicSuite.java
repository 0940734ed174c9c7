package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.hydromatic.sqllogictest.SqlTestQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQLite's sqllogictest through the driver. Every query runs as it is written. */
@Execution(ExecutionMode.CONCURRENT)
class SqlLogicSuite {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int SAMPLED_SCRIPTS = 10;
    private static final int SAMPLED_QUERIES = 500;

    /** The queries that Trino's rules refuse, each with the error that it must give. */
    private static final Map<String, String> DIALECT_DIFFERENCES = Map.of(
            // A row has 0 in col1. SQLite gives NULL for that quotient.
            "SELECT 78 FROM tab0 AS cor0 WHERE NOT NULL NOT IN ( + 83 * - ( + - col0 ),"
                    + " col1 * - + 38 * + - 66 * + col0 * - 17 / col1 ) GROUP BY col0",
            "Division by zero");

    @ParameterizedTest
    @CsvSource({"select5, 732", "select4, 2832", "select3, 3320", "select2, 1000", "select1, 1000"})
    void answersEveryQuery(String name, int queries) throws Exception {
        try (LogicScript script = new LogicScript(name)) {
            assertThat(script.queries()).hasSize(queries);
            assertThat(failures(script, script.queries())).as(name).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"expr, 120", "select, 127", "aggregates, 130", "groupby, 14"})
    void answersASampleOfRandomQueries(String kind, int scripts) throws Exception {
        Random random = new Random(SEED);
        List<String> failures = new ArrayList<>();
        for (int number : sample(IntStream.range(0, scripts).boxed().toList(), SAMPLED_SCRIPTS, random)) {
            try (LogicScript script = new LogicScript("random/" + kind + "/slt_good_" + number)) {
                List<SqlTestQuery> queries = sample(script.queries(), SAMPLED_QUERIES, random);
                assertThat(queries).hasSize(SAMPLED_QUERIES);
                failures.addAll(failures(script, queries));
            }
        }
        assertThat(failures).as(kind).isEmpty();
    }

    @Test
    void noticesWrongValuesAndMissingRows() throws Exception {
        try (LogicScript script = new LogicScript("select1")) {
            SqlTestQuery first = script.queries().get(0);
            assertThat(script.mismatch("SELECT a FROM t1", first).orElseThrow()).contains("Hash");
            assertThat(script.mismatch(first.getQuery() + " LIMIT 1", first).orElseThrow())
                    .contains("rows");
        }
    }

    private static List<String> failures(LogicScript script, List<SqlTestQuery> queries)
            throws NoSuchAlgorithmException {
        List<String> failures = new ArrayList<>();
        for (SqlTestQuery query : queries) {
            String refusal = DIALECT_DIFFERENCES.get(query.getQuery());
            if (refusal != null) {
                assertThatThrownBy(() -> script.mismatch(query.getQuery(), query))
                        .hasMessageContaining(refusal);
                continue;
            }
            String place = "\n" + query.file + ": " + query.getQuery() + "\n    ";
            try {
                script.mismatch(query.getQuery(), query).ifPresent(mismatch -> failures.add(place + mismatch));
            } catch (SQLException e) {
                failures.add(place + e.getMessage());
            }
        }
        return failures;
    }

    private static <T> List<T> sample(List<T> all, int size, Random random) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(size, shuffled.size()));
    }
}
