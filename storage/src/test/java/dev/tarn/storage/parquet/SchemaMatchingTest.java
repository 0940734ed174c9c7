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
import java.util.Collections;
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
    void fieldsMatchByNameAtEveryLevel() throws Exception {
        Path file;
        try (DuckDb duckDb = new DuckDb()) {
            file = duckDb.write(
                    "FROM (VALUES ([{'A': 1, 'b': 'x'}, NULL]), ([]), (NULL)) t(x)", folder.resolve("nested"));
        }
        Column missing = new Column("missing", Type.array(Type.DATE));
        Type widened =
                Type.array(Type.struct(List.of(missing, new Column("B", Type.BINARY), new Column("a", Type.DOUBLE))));
        TestScan.assertReads(
                file,
                Table.of(widened, Arrays.asList(Arrays.asList(null, Bytes.of("x"), 1.0), null), List.of(), null),
                new Random(1));
        Type unrelated = Type.array(Type.struct(List.of(missing)));
        TestScan.assertReads(
                file,
                Table.of(unrelated, Arrays.asList(Collections.singletonList(null), null), List.of(), null),
                new Random(1));

        for (Type wrong :
                List.of(Type.INTEGER, Type.VARCHAR, Type.array(Type.VARCHAR), Type.map(Type.INTEGER, Type.VARCHAR))) {
            assertThatThrownBy(() -> TestScan.read(List.of(new Column("x", wrong)), file))
                    .hasMessageContainingAll(file.toString(), "STRUCT<A:INTEGER,b:VARCHAR>", "cannot be read as");
        }
    }

    @Test
    void aFieldIsNeverNarrowed() throws IOException {
        Path file = write(Table.of(Type.array(Type.BIGINT), List.of(1L << 40)));
        assertThatThrownBy(() -> TestScan.read(List.of(new Column("x", Type.array(Type.INTEGER))), file))
                .hasMessageContainingAll(file.toString(), "x.element", "does not fit INTEGER");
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
