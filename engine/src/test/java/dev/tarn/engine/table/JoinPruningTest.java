package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pruning by what a query learns only while it runs. */
class JoinPruningTest extends LakeTest {
    @Test
    void theOtherSidePrunesThroughExpressionsRangesAndSubqueries() {
        partitions("t/dt=20310101", "t/dt=20310102");
        traps("t/dt=20310103");
        write("d.csv", "n,s,day\n20310101,20310101x,2031-01-01\n20310102,20310102x,2031-01-02\n");
        run("""
                CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (dt STRING) LOCATION 't';
                CREATE VIEW v AS SELECT id, date(date_parse(dt, '%Y%m%d')) AS day FROM t;
                CREATE VIEW d AS SELECT *, substr(s, 1, 8) AS k FROM 'd.csv'""");

        for (String from : List.of(
                "t JOIN d ON dt = n",
                "d JOIN t ON CAST(dt AS INT) = n",
                "d LEFT JOIN t ON dt || 'x' = s",
                "v JOIN d USING (day)",
                "v WHERE day IN (SELECT day FROM d)",
                "t WHERE dt <= (SELECT max(k) FROM d)",
                "t WHERE dt BETWEEN (SELECT min(k) FROM d) AND (SELECT max(k) FROM d)",
                "t JOIN (SELECT min(k) AS low, max(k) AS high FROM d) ON dt BETWEEN low AND high",
                "t WHERE dt = '20310101' OR dt IN (SELECT k FROM d)",
                "t WHERE dt NOT IN (SELECT '20310103' FROM d)",
                "t WHERE NOT EXISTS (SELECT 1 FROM d WHERE n = CAST(dt AS INT) - 1 AND n > 20310101)",
                "t WHERE CASE WHEN dt = '20310103' THEN false ELSE id > 0 END")) {
            assertThat(rows("SELECT id FROM " + from + " ORDER BY id")).as(from).containsExactly("1", "2");
        }
    }

    @Test
    void twoKeysPruneAsPairs() {
        partitions("t/y=2030/m=12", "t/y=2031/m=1");
        traps("t/y=2030/m=1", "t/y=2031/m=12");
        write("d.csv", "y,m\n2030,12\n2031,1\n");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (y INT, m INT) LOCATION 't'");

        assertThat(rows("SELECT id FROM t JOIN 'd.csv' USING (y, m) ORDER BY id"))
                .containsExactly("1", "2");
        assertThat(ids("(y, m) IN (SELECT y, m FROM 'd.csv')")).isEqualTo("1 2");
    }

    @Test
    void aSubqueryUnderOrGivesInjectedValues() {
        partitions("t/k=a", "t/k=b");
        traps("t/k=c");
        write("d.csv", "k\nb\nz\n");
        run("""
                CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k STRING) LOCATION 't'
                TBLPROPERTIES ('projection.enabled'='true', 'projection.k.type'='injected')""");

        assertThat(ids("k = 'a' OR k IN (SELECT k FROM 'd.csv')")).isEqualTo("1 2");
    }

    @Test
    void itNeverChangesAnAnswer() {
        List<String> names = List.of("0", "1", "2", "__HIVE_DEFAULT_PARTITION__");
        partitions(names.stream()
                .flatMap(a -> names.stream().map(b -> "t/a=" + a + "/b=" + b))
                .toArray(String[]::new));
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (a INT, b INT) LOCATION 't'");
        List<String> conditions = List.of(
                "a = x",
                "a = x AND b = y",
                "coalesce(a, 1) + 1 = x",
                "a IS NOT DISTINCT FROM x AND b < y",
                "a = x OR b = y",
                "a * 2 = x AND id > y");
        List<String> filters = List.of("true", "y IS NULL OR b = y", "coalesce(y, 1) <> b", "x IS NULL OR a = 1");
        List<String> shapes = List.of(
                "SELECT id, x, y FROM t JOIN d ON $on WHERE $where",
                "SELECT id, x, y FROM t LEFT JOIN d ON $on WHERE $where",
                "SELECT id, x, y FROM d LEFT JOIN t ON $on WHERE $where",
                "SELECT id, x, y FROM t FULL JOIN d ON $on WHERE $where",
                "SELECT id FROM t WHERE NOT EXISTS (SELECT 1 FROM d WHERE $on)",
                "SELECT id FROM t WHERE b = 1 OR EXISTS (SELECT 1 FROM d WHERE $on)",
                "SELECT id FROM t WHERE b = 1 OR a NOT IN (SELECT x FROM d)",
                "SELECT id FROM t WHERE (a IN (SELECT x FROM d)) IS NULL",
                "SELECT id FROM t WHERE b >= (SELECT count(*) FROM d WHERE x = a)");
        Random random = new Random(1);
        for (int i = 0; i < 180; i++) {
            String values = IntStream.range(0, 3)
                    .mapToObj(row -> "(" + row + ", " + value(random) + ", " + value(random) + ")")
                    .collect(Collectors.joining(", "));
            String query = "WITH d AS (SELECT x, y FROM (VALUES (9, 0, 0), " + values + ") v(i, x, y) WHERE i < "
                    + random.nextInt(4) + ") "
                    + shapes.get(i % shapes.size())
                            .replace("$on", conditions.get(random.nextInt(conditions.size())))
                            .replace("$where", filters.get(random.nextInt(filters.size())));

            assertThat(rows(query))
                    .as(query)
                    .containsExactlyInAnyOrderElementsOf(rows("/*+ debug_pruning=false */ " + query));
        }
    }

    private static String value(Random random) {
        return random.nextInt(4) == 0 ? "NULL" : Integer.toString(random.nextInt(3));
    }
}
