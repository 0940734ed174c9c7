package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.storage.fs.FileSystems;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded rows with many ties and awkward values, and a way to run plans over them. */
final class RandomRows {
    static final List<Type> TYPES = List.of(Type.BIGINT, Type.DOUBLE, Type.VARCHAR, Type.decimal(38, 0));

    private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 1L << 40};
    private static final double[] DOUBLES = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0};
    private static final String[] PREFIXES = {"", "a", "\0", "abcdefg", "abcdefgh", "a long shared beginning ", "😀"};

    final Random random;

    RandomRows(int seed) {
        this.random = new Random(seed);
    }

    List<Type> types(int count) {
        return IntStream.range(0, count)
                .mapToObj(unused -> TYPES.get(random.nextInt(TYPES.size())))
                .toList();
    }

    List<List<Object>> rows(List<Type> types, int count, int spread) {
        boolean nullable = random.nextBoolean();
        boolean extremes = random.nextBoolean();
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<Object> row = new ArrayList<>();
            for (Type type : types) {
                row.add(nullable && random.nextInt(8) == 0 ? null : value(type, spread, extremes));
            }
            rows.add(row);
        }
        return rows;
    }

    private Object value(Type type, int spread, boolean extremes) {
        int small = random.nextInt(spread) - spread / 2;
        boolean extreme = extremes && random.nextInt(10) == 0;
        return switch (type.layout()) {
            case LONG -> Long.valueOf(extreme ? LONGS[random.nextInt(LONGS.length)] : small);
            case DOUBLE -> Double.valueOf(extreme ? DOUBLES[random.nextInt(DOUBLES.length)] : small / 4.0);
            case BYTES -> Bytes.of(PREFIXES[random.nextInt(extremes ? PREFIXES.length : 1)] + (extreme ? "" : small));
            case INT128 -> BigInteger.valueOf(small).shiftLeft(extreme ? 63 : 0);
        };
    }

    static PlanNode values(List<Type> types, List<List<Object>> rows) {
        return new PlanNode.Values(
                types,
                rows.stream()
                        .map(row -> IntStream.range(0, row.size())
                                .<Expression>mapToObj(i -> new Expression.Literal(row.get(i), types.get(i)))
                                .toList())
                        .toList());
    }

    /** The first multiples of a step, from 0. */
    static PlanNode series(long count, long step) {
        return new PlanNode.Series(
                new Expression.Literal(0L, Type.BIGINT),
                new Expression.Literal(count * step, Type.BIGINT),
                new Expression.Literal(step, Type.BIGINT));
    }

    /** Runs with a random number of threads and size of batch, spilling or not, and checks that all memory is freed. */
    List<List<Object>> run(PlanNode plan) {
        return run(
                plan,
                Settings.DEFAULTS
                        .with("threads", String.valueOf(1 + random.nextInt(4)))
                        .with("debug_batch_rows", List.of("3", "64", "4096").get(random.nextInt(3)))
                        .with("debug_spill", String.valueOf(random.nextBoolean())));
    }

    static List<List<Object>> run(PlanNode plan, Settings settings) {
        QueryContext context = QueryContext.of(settings, Instant.EPOCH, List.of(), FileSystems.create(List.of()));
        List<List<Object>> rows = new ArrayList<>();
        try (BatchStream stream = new Execution(plan, context, false).stream()) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int column = 0; column < batch.columnCount(); column++) {
                        values.add(batch.column(column).get(row));
                    }
                    rows.add(values);
                }
            }
        } finally {
            assertThat(context.memory().used()).isZero();
        }
        return rows;
    }

    /** How often each row occurs, for comparing in any order. */
    static Map<List<Object>, Long> counts(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }
}
