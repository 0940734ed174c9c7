package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpilledJoinTest extends LakeTest {
    @Test
    void aSpilledBuildSideStillSuppliesInjectedValues() {
        partitions("t/p=0", "t/p=1");
        traps("t/p=2");
        run("""
                CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p STRING) LOCATION 't'
                TBLPROPERTIES ('projection.enabled' = 'true', 'projection.p.type' = 'injected');
                SET debug_spill = true""");

        assertThat(
                        rows(
                                "SELECT id, count(*), max(i) FROM t JOIN range(30000) r(i) ON p = CAST(i % 2 AS VARCHAR) GROUP BY id ORDER BY id"))
                .containsExactly("1 15000 29998", "2 15000 29999");
    }

    @Test
    void aSpilledBuildSideStillSievesTheRowsOfAScan() {
        run("""
                COPY (SELECT i AS id FROM range(100000) r(i)) TO 't.parquet';
                SET debug_spill = true""");
        String join = "SELECT count(*), sum(id) FROM 't.parquet' JOIN range(12500) r(i) ON id = 8 * i";

        assertThat(rows(join)).containsExactly("12500 624950000");
        assertThat(rows("EXPLAIN ANALYZE " + join)).anyMatch(line -> line.matches("(?s).*Scan[^\n]* rows=12500 .*"));
    }
}
