package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a query reads of Parquet files, and how their columns are found. */
class ParquetScanTest extends LakeTest {
    private static final String PADDING = "CAST(i * 2654435761 AS VARCHAR) || CAST(i * i * 40503 AS VARCHAR)";

    @Test
    void answersExtremesFromFooters() {
        run("COPY (SELECT i % 2 AS k, nullif(i * 7919 % 100003, 0) AS n, " + PADDING + " AS s, CAST(NULL AS DATE) AS d,"
                + " CAST(i AS DOUBLE) AS x FROM range(20000) r(i)) TO 't' (PARTITION_BY (k), ROW_GROUP_SIZE 3333)");
        String table = " FROM read_parquet('t/*/*.parquet') ";
        String extremes =
                "SELECT k, min(n), max(n), min(s), max(s), max(d), count(*)" + table + "GROUP BY k ORDER BY k";
        assertSameWithoutPruning(extremes);
        assertThat(bytesRead(extremes)).isZero();

        for (String other : List.of("min(x)", "min(n), count(n)", "max(n % 1000)", "max(n) FILTER (WHERE s < '5')")) {
            assertSameWithoutPruning("SELECT " + other + table);
            assertThat(bytesRead("SELECT " + other + table)).isPositive();
        }
        assertSameWithoutPruning("SELECT min(n), max(s)" + table + "WHERE n > 500");
        assertSameWithoutPruning("SELECT n % 3, min(n)" + table + "GROUP BY 1 ORDER BY 1");
    }

    @Test
    void matchesColumnsByPositionIfATableSaysSo() {
        run("COPY (SELECT 1 AS a, 'x' AS b) TO 't/one.parquet'");
        String table = "CREATE EXTERNAL TABLE t (b BIGINT, renamed STRING, added INT) STORED AS PARQUET LOCATION 't'"
                + " TBLPROPERTIES ('parquet.column.index.access' = '%s')";
        assertFails(table.formatted("yes"), "parquet.column.index.access", "'true' or 'false'");
        run(table.formatted("TRUE"));
        assertThat(rows("SELECT * FROM t")).containsExactly("1 x null");
    }

    @Test
    void readsOnlyTheFieldsThatAreUsed() {
        createEvents();
        long all = bytesRead("SELECT s, items FROM t");
        Map<String, String> answers = Map.of(
                "SELECT sum(s.n), max(s.deep.v) FROM t WHERE k = 1", "49995000 6",
                "SELECT count(*) FROM t WHERE s IS NOT NULL AND s.missing IS NULL", "10000",
                "SELECT sum(a.s.n + b.s.deep.v) FROM t a LEFT JOIN t b ON a.id = b.s.n AND a.s.n > b.s.deep.v WHERE a.id < 8",
                        "7",
                "SELECT s.deep.v FROM (SELECT * FROM t ORDER BY id DESC LIMIT 1)", "3",
                "SELECT max(s.n) FROM (SELECT *, row_number() OVER (PARTITION BY id % 2 ORDER BY id) AS r FROM t) WHERE r = 1",
                        "1",
                "SELECT sum(s.n) FROM t WHERE id IN (SELECT s.deep.v FROM t) OR s.n = 100", "121",
                "SELECT sum(item.n), max(s.n) FROM t CROSS JOIN UNNEST(items) AS u(item)", "49995000 9999",
                "SELECT sum(items[1].n), sum(cardinality(items)) FROM t", "49995000 10000");
        answers.forEach((query, answer) -> {
            assertThat(rows(query)).as(query).containsExactly(answer);
            assertThat(bytesRead(query)).as(query).isLessThan(all / 4);
        });
    }

    @Test
    void leavingFieldsOutChangesNoAnswer() {
        write("j.json", """
                {"id": 1, "s": {"a": 2, "b": {"c": "x", "d": 1}}, "l": [{"p": 1, "q": {"r": 5, "z": "u"}}, null]}
                {"id": 2, "s": {"a": null, "b": null}, "l": []}
                {"id": 3, "s": null, "l": [{"p": null, "q": null}, {"p": 3, "q": {"r": 6, "z": "v"}}]}
                {"id": 4, "s": {"a": 1, "b": {"c": "y", "d": 3}}, "l": null}
                """);
        run("COPY (SELECT * FROM read_json('j.json')) TO 'p.parquet'");
        for (String query : List.of(
                "SELECT s, s.b.d, s.b, l[2].q.z FROM @ WHERE s.a > 0 AND cardinality(l) > 1",
                "SELECT id, s IS NULL, s.b IS NULL, element_at(l, -1).q, element_at(l, 1) IS NULL FROM @",
                "SELECT x.s.b.c, y.s.a, y.s.b FROM @ x FULL JOIN @ y ON x.s.a = y.id AND x.s.b.d <> y.id",
                "SELECT s.b.c, s.a IN (SELECT s.b.d FROM @), EXISTS (SELECT 1 FROM @ y WHERE y.s.b.d > x.s.a) FROM @ x",
                "SELECT s.b.d, e.q.z, n FROM @ LEFT JOIN UNNEST(l) WITH ORDINALITY u(e, n) ON true",
                "SELECT e.q.r, l FROM @, UNNEST(l) u(e) WHERE e.p > 1",
                "SELECT y.s.a, e.q.r FROM @ x JOIN @ y ON x.id = y.id + 2, UNNEST(x.l) u(e)",
                "SELECT transform(l, e -> e.p + s.b.d), coalesce(s.b, ROW('n', 0)).c FROM @",
                "SELECT v.b.d, count(*) FROM (SELECT s AS v FROM @ UNION ALL SELECT s FROM @) GROUP BY v",
                "SELECT s.b.c, min(s.a), max(s.b.d) FROM (SELECT * FROM @ ORDER BY s.a, id LIMIT 3) GROUP BY 1")) {
            List<String> expected = rows("/*+ debug_pruning=false */ " + query.replace("@", "read_json('j.json')"));
            for (String table : List.of("read_json('j.json')", "read_parquet('p.parquet')")) {
                assertThat(rows(query.replace("@", table)))
                        .as(query)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    @Test
    void looksUpOneKeyWithoutTheOthers() {
        run("""
                COPY (SELECT * FROM (VALUES (MAP(ARRAY['a', 'b'], ARRAY[1, 2])), (NULL), (MAP(ARRAY['c'], ARRAY[3])),
                    (MAP(ARRAY['b', 'a'], ARRAY[NULL, 4]))) v(m)) TO 'm.parquet'
                """);
        assertThat(rows("SELECT element_at(m, 'b') FROM 'm.parquet'")).containsExactly("2", "null", "null", "null");
        assertThat(rows("SELECT m['a'] FROM 'm.parquet' WHERE element_at(m, 'a') > 1"))
                .containsExactly("4");
        assertThat(rows("SELECT m['a'] FROM 'm.parquet' WHERE element_at(m, 'b') = 2"))
                .containsExactly("1");
        assertThat(rows("SELECT m['a'], cardinality(m) FROM 'm.parquet' WHERE element_at(m, 'a') = 4"))
                .containsExactly("4 2");
        assertFails("SELECT m['a'] FROM 'm.parquet'", "no key");
    }

    @Test
    void aFieldHasStatisticsOfItsOwn() {
        createEvents();
        String query = "SELECT s.deep, items[1].n FROM t WHERE s.n = 4321";
        assertThat(rows(query))
                .isEqualTo(rows("SELECT s.deep, items[1].n FROM t WHERE id = 4321"))
                .hasSize(1);
        assertThat(counters(query)).containsEntry("row_groups_skipped", 4L);
    }

    @Test
    void unitesSchemasAtEveryLevel() {
        run("""
                COPY (SELECT ARRAY[CAST(ROW(1, NULL) AS ROW(a INTEGER, b INTEGER))] AS x) TO 'a.parquet';
                COPY (SELECT ARRAY[CAST(ROW('c', 'b', 1.5) AS ROW(c VARCHAR, "B" VARCHAR, a DOUBLE))] AS x) TO 'b.parquet';
                COPY (SELECT ARRAY[1] AS x) TO 'c.parquet'
                """);
        String both = " FROM read_parquet('[ab].parquet')";
        assertThat(columns("SELECT *" + both)).containsExactly("x ARRAY<STRUCT<a:DOUBLE,b:VARCHAR,c:VARCHAR>>");
        assertThat(rows("SELECT x[1].a, x[1].b, x[1].c" + both)).containsExactly("1.0 null null", "1.5 b c");
        assertFails("SELECT * FROM read_parquet('*.parquet')", "'x.element'", "a.parquet", "INTEGER in", "c.parquet");
    }

    private void createEvents() {
        run("""
                COPY (SELECT i AS id,
                    CAST(ROW(%1$s, i, ROW(i %% 7)) AS ROW(text VARCHAR, n BIGINT, deep ROW(v BIGINT))) AS s,
                    ARRAY[CAST(ROW(%1$s, i) AS ROW(text VARCHAR, n BIGINT))] AS items
                    FROM range(10000) r(i)) TO 't/k=1/events.parquet' (ROW_GROUP_SIZE 2000);
                CREATE EXTERNAL TABLE t (id BIGINT, s STRUCT<missing:INT,text:STRING,n:BIGINT,deep:STRUCT<v:BIGINT>>,
                    items ARRAY<STRUCT<text:STRING,n:BIGINT>>) PARTITIONED BY (k INT) STORED AS PARQUET LOCATION 't'
                """.formatted(PADDING));
    }

    private long bytesRead(String query) {
        return counters(query).get("bytes_read");
    }

    private void assertSameWithoutPruning(String query) {
        assertThat(rows(query)).as(query).isEqualTo(rows("/*+ debug_pruning=false */ " + query));
    }
}
