package dev.tarn.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rules do, seen from outside: the folder p=2 fails any query that opens its file. */
class PlanTest {
    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void createTables() throws IOException {
        write("t/p=1/a.csv", "id,note\n1,one\n");
        write("t/p=2/a.csv.gz", "not gzip");
        write("t/p=3/a.csv", "id,note\n3,three\n");
        write("wanted.csv", "p,name\n1,keep\n2,drop\n" + "4,other\n".repeat(100));
        session = Session.open(SessionOptions.defaults().withWorkingDirectory(folder));
        session.executeScript("""
                CREATE EXTERNAL TABLE t (id INT, note STRING) PARTITIONED BY (p INT) STORED AS CSV LOCATION 't';
                CREATE EXTERNAL TABLE injected (id INT, note STRING) PARTITIONED BY (p STRING) STORED AS CSV LOCATION 't'
                TBLPROPERTIES ('projection.enabled' = 'true', 'projection.p.type' = 'injected');
                CREATE VIEW renamed AS SELECT id, CAST(p AS VARCHAR) AS k FROM t;
                CREATE VIEW files AS SELECT * FROM read_csv('t');
                """);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM t WHERE p = '1'",
                "SELECT id FROM t WHERE p < 1.5",
                "SELECT b.id FROM (SELECT p FROM t WHERE p = 1) a LEFT JOIN t b ON a.p = b.p",
                "SELECT id FROM renamed WHERE k = '1'",
                "WITH w AS (SELECT * FROM t ORDER BY id) SELECT id FROM w WHERE p = 1",
                "SELECT max(id) FROM (SELECT id, p FROM t UNION ALL SELECT id, p FROM t) WHERE p = 1",
                "SELECT id FROM (SELECT p, max(id) AS id FROM t GROUP BY p) WHERE (p = 1 AND id > 0) OR (p = 3 AND id < 0)",
                "SELECT a.id FROM t a, t b, t c WHERE a.p = b.p AND b.p = c.p AND c.p = 1",
                "SELECT b.id FROM t a LEFT JOIN t b ON a.p = b.p WHERE a.p % 4 = 1",
                "SELECT a.id FROM t a FULL JOIN t b ON a.id = b.id WHERE a.p = 1 AND b.p = 1",
                "SELECT a.id FROM t a JOIN t b ON a.id = b.id WHERE (a.p = 1 AND b.p = 1) OR (a.p = 3 AND b.p = 4)",
                "SELECT id FROM t a WHERE p = 1 AND EXISTS (SELECT 1 FROM t b WHERE b.p = a.p)",
                "SELECT id FROM 'wanted.csv' w JOIN t ON t.p = w.p WHERE name <> 'drop'",
                "SELECT id FROM 'wanted.csv' w LEFT JOIN t ON t.p = w.p WHERE name = 'keep'",
                "SELECT id FROM t WHERE p = (SELECT min(p) FROM 'wanted.csv')",
                "SELECT id FROM injected i, range(1, 2) r(n) WHERE i.p = CAST(n AS VARCHAR)",
                "SELECT id FROM range(9) r(n), injected WHERE n = id AND p IN (SELECT CAST(min(p) AS VARCHAR) FROM 'wanted.csv')",
                "SELECT id FROM read_csv('t') WHERE p = 1 OR (p = 3 AND id = 0)",
                "SELECT id FROM files WHERE p = 1",
                "WITH w AS (SELECT id, p AS k FROM read_csv('t') f) SELECT id FROM w WHERE k = 1"
            })
    void prunes(String sql) {
        assertThat(session.execute(sql).rows()).hasToString("[[1]]");
    }

    @Test
    void parametersAndLongListsPrune() {
        String list = IntStream.range(3, 100).mapToObj(Integer::toString).collect(joining(", "));

        assertThat(session.execute("SELECT id FROM t WHERE p IN (" + list + ")").rows())
                .hasToString("[[3]]");
        assertThat(session.execute("SELECT id FROM t WHERE p = ?", 3L).rows()).hasToString("[[3]]");
        assertThat(session.execute("SELECT id FROM injected WHERE p = ?", "1").rows())
                .hasToString("[[1]]");
    }

    @Test
    void explainShowsOnlyTheNeededColumnsAndThePushedFilter() {
        assertThat(plan("EXPLAIN SELECT id FROM (SELECT * FROM t) WHERE p = 1 ORDER BY id DESC LIMIT 2"))
                .matches("TopN \\[id DESC] count=2\n  Scan t \\[id] from .* filter=\\[p = 1]");
    }

    @Test
    void explainAnalyzeCountsWhatWasRead() {
        assertThat(plan("EXPLAIN ANALYZE SELECT sum(id) FROM t WHERE p <> 2"))
                .contains("rows=2", "partitions=2", "files_opened=2");
    }

    @Test
    void commaJoinsGetKeysAndTheSmallerSideIsBuilt() {
        String plan =
                plan("EXPLAIN SELECT * FROM range(10) a(i), range(20) b(j), range(9999) c(k) WHERE i = k AND j = k");

        assertThat(plan).doesNotContain("LoopJoin").containsSubsequence("[0, 9999, 1]", "[0, 10, 1]");
    }

    @Test
    void tablesThatAConditionRelatesAreJoinedFirst() {
        String plan =
                plan("EXPLAIN SELECT * FROM range(10) a(i), range(20) b(j), range(9999) c(k) WHERE i > k AND j > k");

        assertThat(plan.lines().filter(line -> line.contains("Join")))
                .hasSize(2)
                .allMatch(line -> line.contains(">"));
    }

    @Test
    void aCorrelatedAggregateScansEachTableOnce() {
        String plan = plan("EXPLAIN SELECT * FROM t a WHERE id > (SELECT avg(id) FROM t b WHERE b.p = a.p)");

        assertThat(plan.lines().filter(line -> line.contains("Scan"))).hasSize(2);
    }

    private String plan(String explain) {
        return session.execute(explain).rows().stream()
                .map(row -> (String) row.get(0))
                .collect(joining("\n"));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
