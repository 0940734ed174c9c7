package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScanTest extends LakeTest {
    private void createTenRowGroups() {
        run("""
                COPY (SELECT i AS id, i % 7 AS small, 'row ' || CAST(i AS VARCHAR) AS label FROM range(50000) r(i) ORDER BY i)
                TO 't.parquet' (ROW_GROUP_SIZE 5000);
                CREATE EXTERNAL TABLE t (id BIGINT, small BIGINT, label STRING) STORED AS PARQUET LOCATION 't.parquet'
                """);
    }

    @Test
    void skipsRowGroupsAndUnneededColumns() {
        createTenRowGroups();

        Map<String, Long> all = counters("SELECT max(label), sum(id) FROM t");
        Map<String, Long> some = counters("SELECT sum(id) FROM t WHERE id BETWEEN 12000 AND 17000");

        assertThat(all).containsEntry("row_groups_skipped", 0L).containsEntry("files_opened", 1L);
        assertThat(some).containsEntry("row_groups_skipped", 8L);
        assertThat(some.get("bytes_read")).isPositive().isLessThan(all.get("bytes_read") / 3);
    }

    @Test
    void keepsColumnsAlignedThroughSeveralFilters() {
        createTenRowGroups();

        assertThat(
                        rows(
                                "SELECT label, small, id FROM t WHERE small = 3 AND id < 5100 AND label LIKE '%00' AND id % 3 = 0"))
                .containsExactly("row 1200 3 1200", "row 3300 3 3300");
    }

    @Test
    void skipsRowGroupsByATopBoundAndByAJoinsKeys() {
        createTenRowGroups();
        run("SET threads = 1");
        String top = "SELECT label FROM t ORDER BY id LIMIT 2";
        String join = "SELECT label FROM t JOIN (VALUES (7), (49999)) v(k) ON id = k ORDER BY id";

        assertThat(rows(top)).containsExactly("row 0", "row 1");
        assertThat(counters(top)).containsEntry("row_groups_skipped", 9L);
        assertThat(rows(join)).containsExactly("row 7", "row 49999");
        assertThat(counters(join).get("row_groups_skipped")).isEqualTo(8);
    }

    @Test
    void dropsNoRowThatATopNeeds() {
        run("""
                COPY (SELECT i AS id, nullif(i * 7919 % 1009, 5) AS n FROM range(20000) r(i)) TO 't.parquet' (ROW_GROUP_SIZE 3000);
                SET debug_batch_rows = 100
                """);
        for (String order : List.of("n", "n DESC", "n NULLS FIRST", "n DESC NULLS FIRST")) {
            String query = "SELECT id FROM 't.parquet' ORDER BY " + order + ", id DESC LIMIT 50";

            assertThat(rows(query)).hasSize(50).isEqualTo(rows("/*+ debug_pruning=false */ " + query));
        }
    }

    @Test
    void givesRowsInTheOrderOfTheFiles() {
        List<String> expected = new ArrayList<>();
        for (int key = 100; key < 220; key++) {
            for (int file = 0; file <= key % 3; file++) {
                write("t/k=" + key + (file == 1 ? "/1/" : "/") + file, expected.size() + "\n");
                expected.add(Integer.toString(expected.size()));
            }
        }
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k INT) LOCATION 't'; SET threads = 4");

        assertThat(rows("SELECT id FROM t")).isEqualTo(expected);
    }

    @Test
    void stopsTheWalkAtALimit() {
        partitions(IntStream.range(0, 100).mapToObj(key -> "t/k=" + key).toArray(String[]::new));
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k INT) LOCATION 't'; SET threads = 1");

        assertThat(counters("SELECT id FROM t LIMIT 1").get("directories_listed"))
                .isLessThan(5);
    }

    @Test
    void reportsAnOverwriteThatTookFilesAwayMidway() {
        String copy = "COPY (SELECT i AS id, i % 4 AS k FROM range(2000) r(i)) TO 't' (PARTITION_BY (k), OVERWRITE)";
        run(copy);

        // Batches of one row fill the queue to the reader long before the scan ends.
        try (Result reading =
                session.execute("/*+ threads=1, debug_batch_rows=1 */ SELECT id FROM read_parquet('t')")) {
            run(copy);

            assertThatThrownBy(reading::rows)
                    .isInstanceOfSatisfying(
                            TarnException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CONCURRENT_WRITE));
        }
    }

    @Test
    void readsEverythingWithoutPruning() {
        partitions("t/k=1", "t/k=2");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k INT) LOCATION 't'; SET debug_pruning = false");

        assertThat(ids("k = 2")).isEqualTo("2");
        assertThat(counters("SELECT id FROM t WHERE k = 2")).containsEntry("files_opened", 2L);
    }
}
