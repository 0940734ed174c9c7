package dev.tarn.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way in which Calcite, left to its defaults, refuses a query, answers it wrongly or plans it badly. */
class CalciteDefaultsTest {
    @TempDir
    static Path folder;

    private static Session session;

    /** Reading the folder p=2 fails. */
    @BeforeAll
    static void createTable() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("t/p=1")).resolve("a.csv"), "id\n1\n");
        Files.writeString(Files.createDirectories(folder.resolve("t/p=2")).resolve("a.csv.gz"), "not gzip");
        Files.writeString(Files.createDirectories(folder.resolve("t/p=10")).resolve("a.csv"), "id\n10\n");
        session = Session.open(SessionOptions.defaults().withWorkingDirectory(folder));
        session.execute("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) STORED AS CSV LOCATION 't'");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
    CASE pads strings           @ SELECT length(CASE WHEN x = 0 THEN 'a' ELSE 'abc' END) FROM range(1) r(x) @ [[1]]
    VALUES pads strings         @ SELECT min(length(s)) FROM (VALUES 'a', 'abc') v(s)                       @ [[1]]
    Comparisons pad strings     @ SELECT 'a' = 'a ', 'a' IN ('a ', 'b')                                     @ [[false, false]]
    Literals are Latin-1        @ SELECT '日本語', length('日本語')                                          @ [[日本語, 3]]
    Aggregates of INT are INT   @ SELECT avg(n), sum(n + 2000000000) FROM (VALUES 1, 2) v(n)                @ [[1.5, 4000000003]]
    Decimals have 19 digits     @ SELECT 1234567890123456789012345.6789012345 + 1                           @ [[1234567890123456789012346.6789012345]]
    Times have milliseconds     @ SELECT TIMESTAMP '2024-01-02 03:04:05.123456'                             @ [[2024-01-02T03:04:05.123456]]
    Folding truncates numbers   @ SELECT CAST(1.7 AS INT), CAST(-1.5 AS INT)                                @ [[2, -2]]
    Folding truncates times     @ SELECT CAST('2024-01-02 03:04:05.678901' AS TIMESTAMP)                    @ [[2024-01-02T03:04:05.678901]]
    Coercion casts the column   @ SELECT id FROM t WHERE p = '1' OR p > 9.5 ORDER BY id                     @ [[1], [10]]
    Not all casts keep order    @ SELECT id FROM t WHERE CAST(p AS VARCHAR) < '2' ORDER BY id               @ [[1], [10]]
    NULLs are simplified away   @ SELECT try_cast('x' AS INT) IS NULL, n = n, n * 0, n < 1 OR n >= 1 FROM (VALUES CAST(NULL AS INT)) v(n) @ [[true, null, null, null]]
    NaN is ignored              @ SELECT d = d, d > infinity(), d <= 1 FROM (VALUES nan()) v(d)             @ [[true, true, false]]
    Text is ordered by UTF-16   @ SELECT '😀' > '～', max(s) FROM (VALUES '😀', '～') v(s)                    @ [[true, 😀]]
    Type names are reserved     @ SELECT date, time, timestamp FROM (VALUES (1, 2, 3)) v(date, time, timestamp) @ [[1, 2, 3]]
    VALUE is a constructor      @ SELECT max(value) FROM (VALUES 4) v(value)                                @ [[4]]
    USER is a function          @ SELECT user FROM (VALUES 'ada') v(user) WHERE user = 'ada'                @ [[ada]]
    One kind of quotes          @ SELECT `a b`, "a b" FROM (SELECT 1 AS "a b")                              @ [[1, 1]]
    day is no function          @ SELECT day(DATE '2024-01-31')                                             @ [[31]]
    An option is a comparison   @ SELECT p FROM read_csv('t/p=1/*.csv', hive_partitioning = true)           @ [[1]]
    Strict conformance          @ SELECT x % 2 AS odd, count(*) FROM range(4) r(x) WHERE x != 0 GROUP BY odd ORDER BY odd @ [[0, 1], [1, 2]]
    NULLs sort high             @ SELECT * FROM (VALUES 1, NULL, 2) v(n) ORDER BY n DESC                    @ [[2], [1], [null]]
    A subquery loses its order  @ SELECT * FROM (SELECT * FROM range(3) ORDER BY 1 DESC)                    @ [[2], [1], [0]]
    Nested EXISTS crashes       @ SELECT a FROM range(4) x(a) WHERE EXISTS (SELECT 1 FROM range(4) y(b) WHERE b > a AND EXISTS (SELECT 1 FROM range(4) z(c) WHERE c > b AND c = a + 3)) @ [[0]]
    """)
    void isNotSo(String trap, String sql, String rows) {
        assertThat(session.execute(sql).rows()).hasToString(rows);
    }

    @Test
    void aLongInListPrunes() {
        String list = IntStream.range(3, 40).mapToObj(Integer::toString).collect(joining(", "));

        assertThat(session.execute("SELECT id FROM t WHERE p IN (" + list + ")").rows())
                .hasToString("[[10]]");
    }

    @Test
    void decorrelationMultipliesNoScan() {
        String sql = "EXPLAIN SELECT * FROM t a WHERE id > (SELECT avg(id) FROM t b WHERE b.p = a.p)"
                + " AND EXISTS (SELECT 1 FROM t c WHERE c.id = a.id AND c.p <> a.p)";

        assertThat(session.execute(sql).rows())
                .filteredOn(row -> row.toString().contains("Scan"))
                .hasSize(3);
    }

    @Test
    void anEqualityIsAsSelectiveAsItsData() {
        session.execute("COPY (SELECT range AS id, range % 2 AS half FROM range(20000)) TO 'numbers.parquet'");
        String join = "EXPLAIN SELECT count(*) FROM 'numbers.parquet' JOIN range(5000) ON range = id WHERE ";

        assertThat(session.execute(join + "half = 1").rows().toString()).containsSubsequence("Scan", "Range");
        assertThat(session.execute(join + "id % 100 = 1").rows().toString()).containsSubsequence("Range", "Scan");
    }
}
