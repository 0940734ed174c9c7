package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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

    private long bytesRead(String query) {
        return counters(query).get("bytes_read");
    }

    private void assertSameWithoutPruning(String query) {
        assertThat(rows(query)).as(query).isEqualTo(rows("/*+ debug_pruning=false */ " + query));
    }
}
