package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiscoveredTableTest extends LakeTest {
    private void create(String keys) {
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (" + keys + ") LOCATION 't'");
    }

    @Test
    void parsesNamesInsteadOfBuildingThem() {
        partitions("t/hour=3", "t/HOUR=003", "t/hour=+3");
        traps("t/hour=30");
        create("hour INT");

        assertThat(ids("hour = 3")).isEqualTo("1 2 3");
    }

    @Test
    void decodesValues() {
        partitions(
                "t/k=", "t/k=__HIVE_DEFAULT_PARTITION__", "t/k=1%3A2", "t/k=c++", "t/k=%E2%82%AC", "t/k=9%", "t/k=C++");
        create("k STRING");

        assertThat(rows("SELECT k FROM t ORDER BY id")).containsExactly("", "null", "1:2", "c++", "€", "9%", "C++");
    }

    @Test
    void prunesTheNullPartitionByThreeValuedLogic() {
        partitions("t/k=5");
        traps("t/k=__HIVE_DEFAULT_PARTITION__", "t/k=6");
        create("k INT");

        assertThat(ids("NOT (k > 5)")).isEqualTo("1");
        assertThat(ids("k NOT IN (6, NULL)")).isEmpty();
        assertThat(ids("k IS NOT NULL AND k <> 6")).isEqualTo("1");
        assertFails("SELECT id FROM t WHERE k IS NULL", "__HIVE_DEFAULT_PARTITION__");
    }

    @Test
    void prunesByAnyExpressionOverKeys() {
        partitions("t/a=ab/b=10", "t/a=xy/b=20");
        traps("t/a=ab/b=11", "t/a=zz/b=10");
        create("a STRING, b STRING");
        String evens = IntStream.range(0, 2000).mapToObj(i -> "" + 2 * i).collect(Collectors.joining(", "));

        assertThat(ids("a || b = 'ab10' OR a LIKE '_y'")).isEqualTo("1 2");
        assertThat(ids("a < 'z' AND b IN (" + evens + ")")).isEqualTo("1 2");
        assertThat(ids("b = 20")).isEqualTo("2");
        assertThat(ids("upper(a) = 'XY' OR (reverse(a || b) = '01ba' AND id = 9)"))
                .isEqualTo("2");
        assertThat(ids("a = 'xy' OR (a = 'ab' AND b = ? AND id = 1)", "10")).isEqualTo("1 2");
    }

    @Test
    void prunesAtTheFirstLevelWhereAnExpressionIsKnown() {
        partitions("t/a=1/b=1", "t/a=2/b=1", "t/a=3/b=1");
        create("a INT, b INT");

        assertThat(counters("SELECT id FROM t WHERE a % 2 = 0")).containsEntry("directories_listed", 3L);
    }

    @Test
    void prunesThroughViewsAndJoins() {
        partitions("t/k=1", "t/k=3");
        traps("t/k=2");
        create("k INT");
        run("CREATE VIEW v AS SELECT id, k * 10 AS tens FROM t");

        assertThat(rows("SELECT id FROM v WHERE tens = 30")).containsExactly("2");
        assertThat(ids("k IN (SELECT 1 + 2 * range FROM range(2))")).isEqualTo("1 2");
    }

    @Test
    void leavesAFailureOnAKeyToTheRows() {
        partitions("t/k=4", "t/k=0");
        write("t/k=none/_SUCCESS", "");
        create("k STRING");

        assertThat(ids("CAST(k AS INT) = 4")).isEqualTo("1");
        assertThat(ids("id = 1 AND 8 / CAST(k AS INT) = 2")).isEqualTo("1");
        assertThat(ids("CASE WHEN id = 1 THEN 8 / CAST(k AS INT) = 2 END")).isEqualTo("1");
        assertFails("SELECT id FROM t WHERE 8 / CAST(k AS INT) = 2", "zero");
    }

    @Test
    void decidesARandomFilterForEachRow() {
        write("t/k=1/rows", "1\n".repeat(2000));
        create("k INT");

        assertThat(rows("SELECT id FROM t WHERE random() * k < 0.5")).hasSizeBetween(700, 1300);
    }

    @Test
    void skipsFilesByTheirPath() {
        partitions("t/k=1");
        traps("t/k=1");
        create("k INT");

        assertThat(rows("SELECT \"$path\" FROM t WHERE \"$path\" NOT LIKE '%.gz'"))
                .containsExactly(folder + "/t/k=1/rows");
    }

    @Test
    void readsSubfoldersButNoMarkersOrStaging() {
        partitions("t/k=1", "t/k=1/deeper/still", "t/k=1/_work", "t/.hive-staging/k=1");
        write("t/k=1/.rows.crc", "7\n");
        write("t/k=1/empty.parquet", "");
        write("t/k=1_$folder$", "");
        create("k INT");

        assertThat(ids("true")).isEqualTo("1 2");
        assertThat(warnings("SELECT * FROM t")).isEmpty();
    }

    @Test
    void namesWhatDoesNotFit() {
        partitions("t/a=1/b=1", "t/a=1");
        create("a INT, b INT");

        assertThat(ids("true")).isEqualTo("1");
        assertThat(warnings("SELECT * FROM t")).contains("a=1/rows");
        partitions("t/a=one/b=1");
        assertFails("SELECT * FROM t", "a=one");
    }

    @Test
    void refusesTooManyPartitions() {
        partitions("t/k=1", "t/k=2", "t/k=3");
        create("k INT");
        run("SET max_partitions = 2");

        assertThat(ids("k < 3")).isEqualTo("1 2");
        assertFails("SELECT * FROM t", "max_partitions");
    }
}
