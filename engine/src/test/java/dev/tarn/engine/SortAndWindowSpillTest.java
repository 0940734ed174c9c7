package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorts and windows over several times the rows that {@code memory_limit} holds. */
class SortAndWindowSpillTest {
    private static final long ROWS = 150_000;

    /** The key {@code k} takes each value below the number of rows once, and {@code s} orders as it does. */
    private static final String VIEW = """
            CREATE VIEW t AS SELECT k, k %% 10 AS p, lpad(CAST(k AS VARCHAR), 150, '0') AS s
            FROM (SELECT i * 7919 %% %d AS k FROM range(%<d) r(i))""".formatted(ROWS);

    private final Session session = Session.open();

    @BeforeEach
    void limitMemory() {
        session.executeScript("SET memory_limit = '16MB'; SET threads = 2; " + VIEW);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aTopNOrAnOffsetMayExceedMemory() {
        assertThat(rows("SELECT k FROM t ORDER BY s DESC LIMIT 2 OFFSET 120000"))
                .isEqualTo("[[29999], [29998]]");
        assertThat(rows("SELECT k FROM t ORDER BY p, s OFFSET 149998")).isEqualTo("[[149989], [149999]]");
    }

    @Test
    void copyKeepsTheOrderOfASpilledSort(@TempDir Path folder) {
        Path file = folder.resolve("sorted.parquet");
        session.execute("COPY (SELECT k FROM t ORDER BY s) TO '" + file + "'");

        assertThat(session.execute("SELECT k FROM '" + file + "'").rows().stream()
                        .mapToLong(row -> (Long) row.get(0))
                        .toArray())
                .isEqualTo(LongStream.range(0, ROWS).toArray());
    }

    @Test
    void onePartitionMayExceedMemory() {
        String query = """
                SELECT count(*) FROM (
                  SELECT k, rank() OVER o AS r, sum(k) OVER o AS running, count(*) OVER () AS n,
                         lag(s, 70000) OVER o AS far, min(k) OVER (o ROWS 50000 PRECEDING) AS least
                  FROM t WINDOW o AS (ORDER BY k))
                WHERE r = k + 1 AND running = k * (k + 1) / 2 AND n = 150000 AND least = greatest(k - 50000, 0)
                  AND CAST(far AS BIGINT) IS NOT DISTINCT FROM if(k >= 70000, k - 70000)""";

        assertThat(rows(query)).isEqualTo("[[150000]]");
    }

    @Test
    void theTopRowsOfGroupsSurviveSpilling() {
        assertThat(
                        rows(
                                "SELECT count(*), min(k) FROM (SELECT k FROM t QUALIFY rank() OVER (PARTITION BY p ORDER BY s DESC) <= 2)"))
                .isEqualTo("[[20, 149980]]");
    }

    @Test
    void aCancelStopsASortThatSpills() throws InterruptedException {
        CompletableFuture<String> running = CompletableFuture.supplyAsync(
                () -> rows("SELECT max(r) FROM (SELECT rank() OVER (ORDER BY i % 999) r FROM range(9000000000) r(i))"));
        Thread.sleep(500);
        session.cancel();

        assertThatThrownBy(() -> running.get(5, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
    }

    @Test
    void onlyFiltersOnThePartitionKeysPrune(@TempDir Path folder) throws IOException {
        session.executeScript("SET memory_limit = '64MB'; COPY (SELECT i, i % 4 AS p FROM range(40) r(i)) TO '" + folder
                + "/t' (PARTITION_BY (p))");
        String query =
                "SELECT max(n) FROM (SELECT p, count(*) OVER (%s) n FROM read_parquet('" + folder + "/t')) WHERE p = 1";

        assertThat(rows(query.formatted(""))).isEqualTo("[[40]]");
        Files.writeString(folder.resolve("t/p=0/broken.parquet"), "no Parquet");
        assertThat(rows(query.formatted("PARTITION BY p"))).isEqualTo("[[10]]");
        assertThat(rows("EXPLAIN ANALYZE " + query.formatted("PARTITION BY p"))).contains("partitions=1 ");
    }

    private String rows(String sql) {
        return session.execute(sql).rows().toString();
    }
}
