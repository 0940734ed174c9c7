package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.junit.jupiter.api.Test;

class ArrowBatchesTest {
    @Test
    void givesEachTypeInArrowsOwnLayout() {
        String values =
                "true, CAST(-1 AS TINYINT), CAST(-2 AS SMALLINT), -3, -4000000000, CAST(1.5 AS REAL), 2.5e0, -1.25,"
                        + " -12345678901234567890.5, 'é😀', DATE '1970-01-03', TIME '00:00:01', TIMESTAMP '2024-01-01 00:00:00.000001',"
                        + " INTERVAL '2' YEAR, INTERVAL '1' SECOND";
        String nulls = String.join(", ", Collections.nCopies(15, "NULL"));
        try (Session session = Session.open();
                BufferAllocator allocator = new RootAllocator();
                ArrowBatches batches =
                        ArrowBatches.of(session.execute("VALUES (" + nulls + "), (" + values + ")"), allocator)) {
            assertThat(batches.loadNext()).isTrue();
            List<FieldVector> vectors = batches.root().getFieldVectors();

            assertThat(vectors).allMatch(vector -> vector.isNull(0));
            assertThat(vectors.stream().map(vector -> vector.getMinorType() + " " + vector.getObject(1)))
                    .containsExactly(
                            "BIT true",
                            "TINYINT -1",
                            "SMALLINT -2",
                            "INT -3",
                            "BIGINT -4000000000",
                            "FLOAT4 1.5",
                            "FLOAT8 2.5",
                            "DECIMAL -1.25",
                            "DECIMAL -12345678901234567890.5",
                            "VARCHAR é😀",
                            "DATEDAY 2",
                            "TIMEMICRO 1000000",
                            "TIMESTAMPMICRO 2024-01-01T00:00:00.000001",
                            "INTERVALYEAR P24M",
                            "DURATION PT1S");
            assertThat(batches.loadNext()).isFalse();
        }
    }

    @Test
    void streamsManyBatchesThroughOneRoot() {
        try (Session session = Session.open();
                BufferAllocator allocator = new RootAllocator();
                ArrowBatches batches = ArrowBatches.of(session.execute("SELECT * FROM range(10000)"), allocator)) {
            BigIntVector numbers = (BigIntVector) batches.root().getVector("range");
            long expected = 0;
            while (batches.loadNext()) {
                for (int row = 0; row < batches.root().getRowCount(); row++) {
                    assertThat(numbers.get(row)).isEqualTo(expected++);
                }
            }
            assertThat(expected).isEqualTo(10_000);
        }
    }

    @Test
    void exportsNestedValues() {
        String sql =
                "SELECT if(range % 3 > 0, sequence(0, range % 5)), MAP(['k'], [[range, NULL]]), if(range > 0, {a: 'x', b: range > 1}) FROM range(3000)";
        try (Session session = Session.open();
                BufferAllocator allocator = new RootAllocator();
                ArrowBatches batches = ArrowBatches.of(session.execute(sql), allocator)) {
            assertThat(batches.loadNext()).isTrue();
            List<FieldVector> vectors = batches.root().getFieldVectors();

            assertThat(vectors.stream().map(vector -> String.valueOf(vector.getObject(0))))
                    .containsExactly("null", "[{\"key\":\"k\",\"value\":[0,null]}]", "null");
            assertThat(vectors.stream().map(vector -> String.valueOf(vector.getObject(2999))))
                    .containsExactly(
                            "[0,1,2,3,4]", "[{\"key\":\"k\",\"value\":[2999,null]}]", "{\"a\":\"x\",\"b\":true}");
        }
    }
}
