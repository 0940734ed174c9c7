package dev.tarn.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.Session;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds in every store. */
interface StoreContract {
    String SUMS = "SELECT p, sum(i) FROM read_parquet('@/t') GROUP BY p ORDER BY p";

    StoreFixture fixture();

    static String copy(String range, String mode) {
        return "COPY (SELECT i, i % 3 AS p FROM range(" + range + ") r(i)) TO '@/t' (PARTITION_BY (p)" + mode + ");";
    }

    @Test
    default void copiesInEveryMode() {
        StoreFixture store = fixture();
        assertThat(store.run(copy("6", "") + SUMS)).isEqualTo("0 3; 1 5; 2 7");
        assertThat(store.failure(copy("6", "")).code()).isEqualTo(ErrorCode.TARGET_NOT_EMPTY);
        assertThat(store.run(copy("6, 8", ", APPEND") + SUMS)).isEqualTo("0 9; 1 12; 2 7");
        assertThat(store.run(copy("10, 11", ", OVERWRITE_PARTITIONS") + SUMS)).isEqualTo("0 9; 1 10; 2 7");
        assertThat(store.run(
                        "COPY (SELECT i + 1 AS i, p FROM read_parquet('@/t') WHERE p = 1) TO '@/t' (PARTITION_BY (p), OVERWRITE);"
                                + SUMS))
                .isEqualTo("1 11");
        assertThat(store.run("COPY (SELECT CAST(5 AS BIGINT) AS i) TO '@/t/p=4' (APPEND);" + SUMS))
                .isEqualTo("1 11; 4 5");
    }

    @Test
    default void copiesSingleFiles() {
        StoreFixture store = fixture();
        assertThat(store.run("COPY (SELECT 1 AS a) TO '@/deep/one.csv.gz'; SELECT a FROM '@/deep/one.csv.gz'"))
                .isEqualTo("1");
        assertThat(store.failure("COPY (SELECT 2 AS a) TO '@/deep/one.csv.gz'").code())
                .isEqualTo(ErrorCode.TARGET_NOT_EMPTY);
        assertThat(store.run("COPY (SELECT a + 1 AS a FROM '@/deep/one.csv.gz') TO '@/deep/one.csv.gz' (OVERWRITE);"
                        + "SELECT a FROM read_csv('@/deep/*.gz')"))
                .isEqualTo("2");
        assertThat(store.run("COPY (SELECT 1 AS a) TO '@/u/k=1/x.parquet'; COPY (SELECT 7 AS a) TO '@/u/k=1/x.parquet'"
                        + " (OVERWRITE); SELECT k, a FROM read_parquet('@/u')"))
                .isEqualTo("1 7");
    }

    @Test
    default void overwritingSparesNeighboursThatStartTheSame() {
        assertThat(fixture().run("""
                COPY (SELECT 1 AS i) TO '@/t/p=1/old.parquet'; COPY (SELECT 10 AS i) TO '@/t/p=10/old.parquet';
                COPY (SELECT 100 AS i) TO '@/t/p=1.x/old.parquet'; COPY (SELECT 1000 AS i) TO '@/t2/p=1/old.parquet';
                COPY (SELECT 2 AS i) TO '@/t/p=1/' (OVERWRITE);
                COPY (SELECT sum(i) AS i, 1 AS p FROM read_parquet('@/t')) TO '@/t' (PARTITION_BY (p), OVERWRITE);
                SELECT sum(i) FROM read_parquet('@/t*/*/*.parquet')""")).isEqualTo("1112");
    }

    @Test
    default void insertsThroughATemplateAndCreatesTables() {
        assertThat(fixture().run("""
                CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (d DATE) STORED AS PARQUET LOCATION '@/t'
                TBLPROPERTIES ('projection.enabled'='true', 'projection.d.type'='date', 'projection.d.format'='yyyy/MM/dd',
                  'projection.d.range'='2020/01/01,2030/01/01', 'storage.location.template'='@/t/${d}/');
                INSERT INTO t VALUES (1, DATE '2024-01-05'), (2, DATE '2024-02-06');
                INSERT OVERWRITE t VALUES (3, DATE '2024-01-05');
                CREATE TABLE u WITH (external_location = '@/u', partitioned_by = ARRAY['d']) AS SELECT * FROM t;
                SELECT * FROM u ORDER BY id""")).isEqualTo("2 2024-02-06; 3 2024-01-05");
    }

    @Test
    default void everyValueReadsBack() {
        assertThat(fixture().run("""
                COPY (SELECT * FROM (VALUES (1, 'a b'), (2, 'a+b'), (3, '100%'), (4, '10:30'), (5, 'Zürich 東京'),
                  (6, 'a%20b'), (7, '?&#')) v(i, p)) TO '@/a b+c%41é' (PARTITION_BY (p));
                COPY (SELECT i * 2 AS i, p FROM read_parquet('@/a b+c%41é')) TO '@/a b+c%41é' (PARTITION_BY (p), OVERWRITE);
                SELECT i, p FROM read_parquet('@/a b+c%41é') ORDER BY i""")).isEqualTo("2 a b; 4 a+b; 6 100%; 8 10:30; 10 Zürich 東京; 12 a%20b; 14 ?&#");
    }

    @Test
    default void aQueryThatFailsChangesNothing() {
        StoreFixture store = fixture();
        store.run(copy("6", ""));
        assertThat(store.failure("COPY (SELECT 1 / (i - 20000) AS i, 1 AS p FROM range(30000) r(i)) TO '@/t'"
                                + " (PARTITION_BY (p), OVERWRITE, FILE_SIZE_BYTES 30000, ROW_GROUP_SIZE 4096)")
                        .code())
                .isEqualTo(ErrorCode.DIVISION_BY_ZERO);
        assertThat(store.run(SUMS)).isEqualTo("0 3; 1 5; 2 7");
        assertThat(store.temp).isEmptyDirectory();
    }

    @Test
    default void concurrentRewritesLoseNoUpdate() {
        StoreFixture store = fixture();
        store.run("COPY (SELECT 0 AS i, p FROM range(2) r(p)) TO '@/t' (PARTITION_BY (p))");
        CompletableFuture<?>[] writers = IntStream.range(0, 3)
                .mapToObj(writer -> {
                    Session own = store.open(store.options());
                    return CompletableFuture.runAsync(
                            () -> store.run(
                                    own,
                                    "COPY (SELECT i + 1 AS i, p FROM read_parquet('@/t')) TO '@/t' (PARTITION_BY (p), OVERWRITE)"),
                            task -> new Thread(task).start());
                })
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(writers).join();
        assertThat(store.run(SUMS)).isEqualTo("0 3; 1 3");
    }
}
