package dev.tarn.engine.write;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows and keys read back as they were written. */
class RoundTripTest extends WriteFixture {
    private static final List<String> AWKWARD = Arrays.asList(
            null,
            "",
            "NULL",
            "null",
            "__HIVE_DEFAULT_PARTITION__",
            "a/b",
            "a=b",
            "..",
            ".",
            "50%",
            "a b",
            " ",
            "a+b",
            "%2F",
            "01",
            "1",
            "東京",
            "Zürich",
            "😀",
            "a\nb",
            "a\\b",
            "*",
            "[x]",
            "it's",
            "\"",
            "_x",
            "a_$folder$");
    private static final List<String> TYPES =
            List.of("VARCHAR", "BIGINT", "INTEGER", "DOUBLE", "DATE", "BOOLEAN", "DECIMAL(9,2)", "DECIMAL(30,4)");

    /** Runs in a JVM whose locale cannot name the folders. */
    public static final class Embedded {
        public static void main(String[] arguments) {
            String values = IntStream.range(0, AWKWARD.size())
                    .mapToObj(i -> "(" + i + ", " + literal("VARCHAR", AWKWARD.get(i)) + ")")
                    .collect(joining(", "));
            try (Session session =
                    Session.open(SessionOptions.defaults().withWorkingDirectory(Path.of(arguments[0])))) {
                for (String mode : List.of("APPEND", "OVERWRITE", "OVERWRITE_PARTITIONS")) {
                    session.executeScript("COPY (SELECT * FROM (VALUES " + values + ") v(id, p))"
                            + " TO 'données' (PARTITION_BY (p), " + mode + ")");
                    assertAwkward(session);
                }
            }
        }
    }

    @Test
    void awkwardKeysSurviveTheCLocale() throws Exception {
        ProcessBuilder jvm = Jvm.running(Embedded.class, folder);
        jvm.environment().put("LC_ALL", "C");
        assertThat(jvm.start().waitFor()).isZero();
        assertAwkward(session);
        assertThat(files("*/p=a%2Fb/*.parquet")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void randomRowsAndKeysReadBackInTarnAndDuckDb(int seed) throws SQLException {
        Random random = new Random(seed);
        List<String> types = List.of("VARCHAR", pick(random, TYPES), pick(random, TYPES), pick(random, TYPES));
        List<Object> secondKeys = Arrays.asList(value(random, types.get(1)), value(random, types.get(1)), null);
        List<List<Object>> rows = new ArrayList<>();
        List<String> literals = new ArrayList<>();
        for (int id = 0; id < 100; id++) {
            List<Object> row = Arrays.asList(
                    pick(random, AWKWARD),
                    pick(random, secondKeys),
                    value(random, types.get(2)),
                    value(random, types.get(3)));
            rows.add(row);
            literals.add(IntStream.range(0, row.size())
                    .mapToObj(i -> literal(types.get(i), row.get(i)))
                    .collect(joining(", ", "(" + id + ", ", ")")));
        }
        run("COPY (SELECT 0 AS id, 0 AS a) TO 't' (PARTITION_BY (a))");
        run("COPY (SELECT * FROM (VALUES " + String.join(", ", literals) + ") v(id, a, b, c, d))"
                + " TO 't' (PARTITION_BY (a, b), ROW_GROUP_SIZE 2, OVERWRITE)");

        String query = "SELECT a, b, c, d FROM read_parquet('" + folder + "/t/**'%s) ORDER BY id";
        assertThat(session.execute(query.formatted("")).rows()).isEqualTo(rows);
        assertThat(duckDb(query.formatted(", hive_types = {'a': 'VARCHAR', 'b': '" + types.get(1) + "'}")))
                .isEqualTo(rows);
    }

    private static void assertAwkward(Session session) {
        assertThat(session.execute("SELECT p FROM read_parquet('données') ORDER BY id")
                        .rows())
                .map(row -> row.get(0))
                .isEqualTo(AWKWARD);
    }

    private static List<List<Object>> duckDb(String query) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(Arrays.asList(
                        result.getObject(1), result.getObject(2), result.getObject(3), result.getObject(4)));
            }
            return rows;
        }
    }

    private static Object value(Random random, String type) {
        return random.nextInt(8) == 0
                ? null
                : switch (type) {
                    case "VARCHAR" -> pick(random, AWKWARD);
                    case "BIGINT" -> Long.valueOf(random.nextLong());
                    case "INTEGER" -> Integer.valueOf(random.nextInt());
                    case "DOUBLE" -> Double.valueOf(Math.scalb(random.nextGaussian(), random.nextInt(200) - 100));
                    case "DATE" -> LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000);
                    case "BOOLEAN" -> Boolean.valueOf(random.nextBoolean());
                    case "DECIMAL(9,2)" -> BigDecimal.valueOf(random.nextInt() / 10, 2);
                    default -> BigDecimal.valueOf(random.nextLong(), 4).multiply(BigDecimal.valueOf(999_999));
                };
    }

    private static String literal(String type, Object value) {
        return "CAST(" + (value == null ? "NULL" : "'" + value.toString().replace("'", "''") + "'") + " AS " + type
                + ")";
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
