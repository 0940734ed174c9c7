package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Type;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of frame, against the definition of SQL applied to each pair of rows. */
class WindowTest {
    private static final int ID = 0;
    private static final int PARTITION = 1;
    private static final int KEY = 2;
    private static final int VALUE = 3;
    private static final int OFFSET = 4;
    private static final List<String> FUNCTIONS =
            List.of("sum", "count", "min", "first_value", "last_value", "nth_value");

    @ParameterizedTest
    @MethodSource("dev.tarn.execution.run.RandomRows#seeds")
    void framesAgreeWithBruteForce(int seed) {
        Example example = new Example(seed);
        List<WindowCall> calls = Stream.generate(example::call).limit(6).toList();
        PlanNode input = RandomRows.values(Collections.nCopies(5, Type.BIGINT), example.rows);
        List<SortKey> keys = List.of(new SortKey(PARTITION, false, false), example.order);
        PlanNode window =
                new PlanNode.Window(new PlanNode.Project(input, example.columns), keys, calls, Long.MAX_VALUE);
        Settings settings = Settings.DEFAULTS
                .with("threads", String.valueOf(1 + seed % 3))
                .with("debug_batch_rows", List.of("5", "64", "4096", "200").get(seed % 4))
                .with("debug_spill", String.valueOf(seed % 5 == 1));

        List<List<Object>> results = RandomRows.run(window, settings);

        assertThat(results).hasSameSizeAs(example.rows);
        for (List<List<Object>> partition : results.stream()
                .collect(Collectors.groupingBy(row -> row.get(PARTITION)))
                .values()) {
            Oracle oracle = new Oracle(partition, example.order);
            for (int c = 0; c < calls.size(); c++) {
                WindowCall call = calls.get(c);
                int column = example.columns.size() + c;
                assertThat(partition.stream().map(row -> row.get(column)).toList())
                        .as("%s", call)
                        .isEqualTo(IntStream.range(0, partition.size())
                                .mapToObj(row -> oracle.result(call, row))
                                .toList());
            }
        }
    }

    private static ColumnRef column(int index) {
        return new ColumnRef(index, Type.BIGINT);
    }

    private static final class Example {
        final Random random;
        final SortKey order;
        final int reach;
        final List<List<Object>> rows = new ArrayList<>();
        final List<Expression> columns = new ArrayList<>(
                IntStream.rangeClosed(ID, OFFSET).mapToObj(WindowTest::column).toList());

        Example(int seed) {
            random = new Random(seed * 7919L);
            order = new SortKey(KEY, random.nextBoolean(), random.nextBoolean());
            int count = seed % 6 == 0 ? 1100 : random.nextInt(200);
            int partitions = seed % 6 == 0 ? 1 + seed % 4 / 2 : 1 + random.nextInt(9);
            int keys = 1 + random.nextInt(count + 1);
            reach = 1 + (random.nextBoolean() ? 4 : count);
            for (long id = 0; id < count; id++) {
                rows.add(Arrays.asList(id, below(partitions), orNull(below(keys)), orNull(below(40)), below(reach)));
            }
        }

        WindowCall call() {
            String function = FUNCTIONS.get(random.nextInt(FUNCTIONS.size()));
            boolean picks = function.endsWith("_value");
            Frame.Unit unit = List.of(Frame.Unit.values()).get(random.nextInt(3));
            int start = random.nextInt(4);
            int end = Math.max(start, 1 + random.nextInt(4));
            Frame.Exclusion exclusion =
                    List.of(Frame.Exclusion.values()).get(random.nextBoolean() ? 0 : random.nextInt(4));
            return new WindowCall(
                    function,
                    function.equals("nth_value")
                            ? List.of(column(VALUE), new Literal(3L, Type.BIGINT))
                            : Collections.nCopies(function.equals("count") ? 1 + random.nextInt(2) : 1, column(VALUE)),
                    !picks && random.nextBoolean(),
                    Optional.empty(),
                    picks && random.nextBoolean(),
                    1,
                    2,
                    new Frame(unit, bound(unit, start), bound(unit, end), exclusion),
                    Type.BIGINT);
        }

        private Frame.Bound bound(Frame.Unit unit, int edgeNumber) {
            Frame.Edge edge = List.of(Frame.Edge.values()).get(edgeNumber);
            Expression offset = random.nextInt(3) == 0 ? column(OFFSET) : new Literal(below(reach), Type.BIGINT);
            if (!edge.hasOffset() || unit != Frame.Unit.RANGE) {
                return new Frame.Bound(edge, edge.hasOffset() ? List.of(offset) : List.of());
            }
            boolean adds = (edge == Frame.Edge.FOLLOWING) != order.descending();
            columns.add(Expressions.call(adds ? "add" : "subtract", List.of(column(KEY), offset)));
            return new Frame.Bound(edge, List.of(offset, column(KEY), column(columns.size() - 1)));
        }

        private Long below(int bound) {
            return (long) random.nextInt(bound);
        }

        private Long orNull(Long value) {
            return random.nextInt(6) == 0 ? null : value;
        }
    }

    /** Gives each row of a sorted partition a coordinate in each unit, so that a frame is an interval of those. */
    private static final class Oracle {
        private static final long FAR = 1L << 40;

        private final List<List<Object>> rows;
        private final long[] positions;
        private final long[] keys;
        private final long[] groups;

        Oracle(List<List<Object>> rows, SortKey order) {
            this.rows = rows;
            positions = LongStream.range(0, rows.size()).toArray();
            keys = rows.stream()
                    .mapToLong(row -> row.get(KEY) instanceof Long key
                            ? (order.descending() ? -key : key)
                            : (order.nullsFirst() ? -FAR : FAR))
                    .toArray();
            assertThat(keys).isSorted();
            groups = new long[keys.length];
            for (int i = 1; i < keys.length; i++) {
                groups[i] = groups[i - 1] + (keys[i] == keys[i - 1] ? 0 : 1);
            }
        }

        Object result(WindowCall call, int row) {
            boolean keepsNulls = call.function().endsWith("_value") && !call.ignoreNulls();
            Collection<Long> seen = call.distinct() ? new HashSet<>() : new ArrayList<>();
            Frame frame = call.frame();
            long[] axis = List.of(positions, keys, groups)
                    .get(List.of(Frame.Unit.values()).indexOf(frame.unit()));
            long from = coordinate(frame.start(), axis, row);
            long to = coordinate(frame.end(), axis, row);
            for (int other = 0; other < axis.length; other++) {
                if (axis[other] >= from && axis[other] <= to && !isExcluded(frame, row, other)) {
                    Long value = (Long) rows.get(other).get(VALUE);
                    if (value != null || keepsNulls) {
                        seen.add(value);
                    }
                }
            }
            List<Long> values = new ArrayList<>(seen);
            if (call.function().equals("count")) {
                return (long) values.size();
            }
            return values.isEmpty()
                    ? null
                    : switch (call.function()) {
                        case "sum" ->
                            Long.valueOf(
                                    values.stream().mapToLong(Long::longValue).sum());
                        case "min" -> Collections.min(values);
                        case "first_value" -> values.get(0);
                        case "last_value" -> values.get(values.size() - 1);
                        default -> values.size() < 3 ? null : values.get(2);
                    };
        }

        private long coordinate(Frame.Bound bound, long[] axis, int row) {
            long offset = 0;
            if (bound.edge().hasOffset() && Math.abs(axis[row]) != FAR) {
                offset = (Long)
                        (bound.offset() instanceof Literal literal
                                ? literal.value()
                                : rows.get(row).get(OFFSET));
            }
            return switch (bound.edge()) {
                case UNBOUNDED_PRECEDING -> Long.MIN_VALUE;
                case UNBOUNDED_FOLLOWING -> Long.MAX_VALUE;
                case PRECEDING -> axis[row] - offset;
                case CURRENT_ROW, FOLLOWING -> axis[row] + offset;
            };
        }

        private boolean isExcluded(Frame frame, int row, int other) {
            return switch (frame.exclusion()) {
                case NO_OTHERS -> false;
                case CURRENT_ROW -> other == row;
                case GROUP -> keys[other] == keys[row];
                case TIES -> keys[other] == keys[row] && other != row;
            };
        }
    }
}
