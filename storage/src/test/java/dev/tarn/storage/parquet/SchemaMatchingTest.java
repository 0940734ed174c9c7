package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaMatchingTest {
    @TempDir
    Path folder;

    @Test
    void matchesByNameInAnyCaseAndOrder() throws IOException {
        Path first = write(new Table(
                List.of(new Column("A", Type.INTEGER), new Column("b", Type.BIGINT)),
                List.of(List.of(1L), List.of(2L))));
        Path second = write(new Table(
                List.of(new Column("B", Type.BIGINT), new Column("b", Type.TINYINT)),
                List.of(List.of(3L), List.of(4L))));
        List<Column> columns = List.of(new Column("b", Type.BIGINT), new Column("a", Type.BIGINT));
        assertThat(TestScan.read(columns, first, second, first).values())
                .containsExactly(List.of(2L, 4L, 2L), Arrays.asList(1L, null, 1L));
    }

    @Test
    void widens() throws IOException {
        assertReads(Type.INTEGER, -7L, Type.DOUBLE, -7.0);
        assertReads(Type.SMALLINT, 300L, Type.REAL, 300.0);
        assertReads(Type.REAL, 1.5, Type.DOUBLE, 1.5);
        assertReads(Type.DATE, -2L, Type.TIMESTAMP, -2 * Values.MICROS_PER_DAY);
        assertReads(Type.TIMESTAMP_TZ, 5L, Type.TIMESTAMP, 5L);
        assertReads(Type.BINARY, Bytes.of("é"), Type.VARCHAR, Bytes.of("é"));
    }

    @Test
    void readsAnExactNumberAsAnyExactTypeThatItFits() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 400; trial++) {
            Type stored = exactType(random, 0);
            Type declared = exactType(random, stored.scale());
            int bits = stored.isInteger() ? Long.bitCount(stored.maxInteger()) : (int) (stored.precision() * 3.32);
            BigDecimal number = new BigDecimal(new BigInteger(1 + random.nextInt(bits), random), stored.scale());
            number = random.nextBoolean() ? number : number.negate();
            Object expected = valueOf(declared, number);
            if (expected != null) {
                assertReads(stored, valueOf(stored, number), declared, expected);
            } else {
                assertRefused(stored, valueOf(stored, number), declared, "does not fit");
            }
        }
    }

    @Test
    void refusesWhatWouldLoseSomething() throws IOException {
        assertRefused(Type.DOUBLE, 1.0, Type.REAL, "cannot be read as");
        assertRefused(Type.VARCHAR, Bytes.of("1"), Type.BIGINT, "cannot be read as");
        assertRefused(Type.TIMESTAMP, 0L, Type.DATE, "cannot be read as");
        assertRefused(Type.decimal(5, 2), 150L, Type.decimal(9, 1), "cannot be read as");
        assertRefused(Type.BIGINT, (1L << 53) + 1, Type.DOUBLE, "does not fit");
        assertRefused(Type.BIGINT, 1L << 31, Type.INTEGER, "does not fit");
        assertRefused(Type.INTEGER, 1000L, Type.decimal(5, 2), "does not fit");
        assertRefused(Type.TIME, Values.MICROS_PER_DAY, Type.TIME, "does not fit");
    }

    @Test
    void nestedColumnsFailOnlyIfNeeded() throws Exception {
        Path file;
        try (DuckDb duckDb = new DuckDb()) {
            file = duckDb.write("SELECT [1, 2] list, {'a': 1, 'b': MAP {'k': 2}} s, 7 x", folder.resolve("nested"));
        }
        List<Column> columns = TestScan.summary(file).columns();
        assertThat(columns).hasToString("[list ARRAY<INTEGER>, s STRUCT<a:INTEGER,b:MAP<VARCHAR,INTEGER>>, x INTEGER]");
        TestScan.read(file).assertSameAs(Table.of(Type.INTEGER, 7L));
        assertThatThrownBy(() -> TestScan.read(columns, file))
                .hasMessageContaining("nested column list")
                .hasFieldOrPropertyWithValue("code", ErrorCode.NOT_SUPPORTED);
        assertThatThrownBy(() -> TestScan.read(List.of(new Column("list", Type.INTEGER)), file))
                .hasMessageContainingAll(file.toString(), "ARRAY<INTEGER>");
    }

    private static Type exactType(Random random, int leastScale) {
        if (leastScale == 0 && random.nextInt(3) == 0) {
            return List.of(Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT)
                    .get(random.nextInt(4));
        }
        int precision = random.nextInt(Math.max(leastScale, 1), Type.MAX_PRECISION + 1);
        return Type.decimal(precision, random.nextBoolean() ? leastScale : random.nextInt(leastScale, precision + 1));
    }

    private static Object valueOf(Type type, BigDecimal number) {
        if (!type.isInteger()) {
            return Values.fromBigDecimal(type, number);
        }
        return number.toBigIntegerExact().bitLength() <= Long.bitCount(type.maxInteger()) ? number.longValue() : null;
    }

    private void assertReads(Type stored, Object value, Type declared, Object expected) throws IOException {
        Path file = write(Table.of(stored, null, value, value));
        TestScan.assertReads(file, Table.of(declared, null, expected, expected), new Random(0));
    }

    private void assertRefused(Type stored, Object value, Type declared, String problem) throws IOException {
        Path file = write(Table.of(stored, value));
        assertThatThrownBy(() -> TestScan.read(List.of(new Column("x", declared)), file))
                .hasMessageContainingAll(file.toString(), "column x", stored.toString(), declared.toString(), problem)
                .hasFieldOrPropertyWithValue("code", ErrorCode.SCHEMA_MISMATCH);
    }

    private Path write(Table table) throws IOException {
        return table.write(Files.createTempFile(folder, "", ".parquet"));
    }
}
