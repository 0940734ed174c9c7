package dev.tarn.storage.parquet;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Tables of every flat type, whose columns vary in what decides an encoding: repeats, runs, magnitudes and NULLs. */
final class RandomTables {
    private static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.REAL,
            Type.DOUBLE,
            Type.decimal(9, 2),
            Type.decimal(18, 4),
            Type.decimal(38, 10),
            Type.VARCHAR,
            Type.BINARY,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ);
    private static final double[] SPECIAL = {Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private static final int[] CODE_POINTS = "ab z\u007fü\u00bf語😀".codePoints().toArray();

    private RandomTables() {}

    static Table of(Random random, int rowCount) {
        List<Column> columns = new ArrayList<>();
        List<List<Object>> values = new ArrayList<>();
        for (Type type : TYPES) {
            columns.add(new Column("c" + columns.size(), type));
            values.add(column(random, type, rowCount));
        }
        return new Table(columns, values);
    }

    /** Structs, arrays and maps within each other, with NULLs and empty ones at every level. */
    static Table nested(Random random, int rowCount) {
        Table table = new Table(new ArrayList<>(), new ArrayList<>());
        for (int column = 0; column < 5; column++) {
            Type type = nestedType(random, column % 3, 1 + random.nextInt(3));
            table.columns().add(new Column("n" + column, type));
            table.values().add(column(random, type, rowCount));
        }
        return table;
    }

    private static Type nestedType(Random random, int kind, int depth) {
        if (depth == 0) {
            return TYPES.get(random.nextInt(TYPES.size()));
        }
        Type inner = nestedType(random, random.nextInt(3), depth - 1);
        return switch (kind) {
            case 0 -> Type.array(inner);
            case 1 -> Type.map(random.nextBoolean() ? Type.VARCHAR : Type.INTEGER, inner);
            default ->
                Type.struct(
                        List.of(new Column("a", inner), new Column("b", nestedType(random, 0, random.nextInt(depth)))));
        };
    }

    private static List<Object> nestedColumn(Random random, Type type, int rowCount) {
        double nulls = new double[] {0, 0.02, 0.4}[random.nextInt(3)];
        int[] lengths = random.ints(rowCount, 0, 4)
                .map(length -> type.kind() == Kind.STRUCT ? 1 : length)
                .toArray();
        List<Iterator<Object>> parts = type.children().stream()
                .map(child -> column(
                                random, child.type(), Arrays.stream(lengths).sum())
                        .iterator())
                .toList();
        List<Object> values = new ArrayList<>();
        for (int length : lengths) {
            List<Object> items = new ArrayList<>();
            Set<Object> keys = new HashSet<>();
            for (int i = 0; i < length; i++) {
                List<Object> entry = parts.stream().map(Iterator::next).toList();
                if (type.kind() != Kind.MAP || (entry.get(0) != null && keys.add(entry.get(0)))) {
                    items.addAll(entry);
                }
            }
            values.add(random.nextDouble() < nulls ? null : items);
        }
        return values;
    }

    private static List<Object> column(Random random, Type type, int rowCount) {
        if (type.isNested()) {
            return nestedColumn(random, type, rowCount);
        }
        double nulls = new double[] {0, 0, 0, 0.01, 0.5, 0.99, 1}[random.nextInt(7)];
        int distinct = new int[] {1, 3, 100, 700, rowCount, rowCount}[random.nextInt(6)];
        int longestRun = random.nextInt(4) == 0 ? 100 : 1;
        int bits = random.nextBoolean() ? 64 : 1 + random.nextInt(64);
        List<Object> pool = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        while (values.size() < rowCount) {
            boolean fresh = pool.size() < distinct;
            if (fresh) {
                pool.add(value(random, type, bits));
            }
            Object value = random.nextDouble() < nulls
                    ? null
                    : pool.get(fresh ? pool.size() - 1 : random.nextInt(pool.size()));
            for (int run = 1 + random.nextInt(longestRun); run > 0 && values.size() < rowCount; run--) {
                values.add(value);
            }
        }
        return values;
    }

    private static Object value(Random random, Type type, int bits) {
        long number = random.nextLong() >> (64 - bits);
        double real = bits == 64 && random.nextInt(500) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : number / 8.0;
        return switch (type.kind()) {
            case BOOLEAN -> number & 1;
            case TINYINT -> (long) (byte) number;
            case SMALLINT -> (long) (short) number;
            case INTEGER -> (long) (int) number;
            case REAL -> (double) (float) real;
            case DOUBLE -> real;
            case DECIMAL ->
                type.layout() == Layout.INT128
                        ? BigInteger.valueOf(number).multiply(BigInteger.valueOf(random.nextLong()))
                        : (Object) (number % (long) Math.pow(10, type.precision()));
            case VARCHAR -> text(random, random.nextInt(bits + 1));
            case BINARY -> {
                byte[] bytes = new byte[random.nextInt(bits + 8)];
                random.nextBytes(bytes);
                yield Bytes.wrap(bytes);
            }
            case DATE -> number % 100_000;
            case TIME -> Math.floorMod(number, Values.MICROS_PER_DAY);
            case TIMESTAMP, TIMESTAMP_TZ -> number % (100_000 * Values.MICROS_PER_DAY);
            default -> number;
        };
    }

    private static Bytes text(Random random, int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
        }
        return Bytes.of(text.toString());
    }
}
