package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.aggregate.AggregateFunctions;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.PlanNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregateTest {
    private static final Type WIDE = Type.decimal(38, 0);

    @ParameterizedTest
    @MethodSource("dev.tarn.execution.run.RandomRows#seeds")
    void agreesWithAMap(int seed) {
        RandomRows data = new RandomRows(seed);
        int keyCount = seed % 4;
        List<Type> types = new ArrayList<>(data.types(keyCount + 1));
        types.add(WIDE);
        List<List<Object>> rows = data.rows(types, seed % 20 == 0 ? 0 : data.random.nextInt(5000), 2 << (seed % 13));

        assertThat(RandomRows.counts(data.run(plan(types, rows)))).isEqualTo(expected(keyCount, rows));
    }

    @Test
    void manyWorkersMergeManyGroupsByPartition() {
        RandomRows data = new RandomRows(1);
        List<Type> types = List.of(Type.BIGINT, Type.VARCHAR, Type.BIGINT, WIDE);
        List<List<Object>> rows = data.rows(types, 200_000, 400);
        Settings settings = Settings.DEFAULTS.with("threads", "3").with("debug_batch_rows", "512");

        assertThat(RandomRows.counts(RandomRows.run(plan(types, rows), settings)))
                .isEqualTo(expected(2, rows));
    }

    @Test
    void onlyTheFinalSumCanOverflow() {
        assertThat(sum(Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, -5)).isEqualTo(Long.MAX_VALUE - 6);
        assertThatThrownBy(() -> sum(Long.MAX_VALUE, 1)).hasMessageContaining("9223372036854775808 is out of range");
    }

    @Test
    void keysThatCouldBeIndexedDirectlyAreHashedIfMemoryIsShort() {
        Settings settings = Settings.DEFAULTS.with("threads", "1").with("memory_limit", "12MB");

        assertThat(countDistinct(RandomRows.series(200_000, 15), settings)).isEqualTo(200_000L);
    }

    @Test
    void aUnionDoesNotHoldItsGroupsOnceForEachInput() {
        PlanNode union = new PlanNode.UnionAll(IntStream.range(0, 40)
                .mapToObj(unused -> RandomRows.series(20_000, 1))
                .toList());
        Settings settings = Settings.DEFAULTS
                .with("threads", "3")
                .with("debug_batch_rows", "256")
                .with("memory_limit", "6MB");

        assertThat(countDistinct(union, settings)).isEqualTo(20_000L);
    }

    private static Object countDistinct(PlanNode input, Settings settings) {
        PlanNode distinct = new PlanNode.Aggregate(input, List.of(0), List.of());
        PlanNode count = new PlanNode.Aggregate(distinct, List.of(), List.of(call("count", false, input.types())));
        return RandomRows.run(count, settings).get(0).get(0);
    }

    private static Object sum(long... values) {
        List<Type> types = List.of(Type.BIGINT);
        PlanNode rows = RandomRows.values(
                types, Arrays.stream(values).mapToObj(List::<Object>of).toList());
        PlanNode sum = new PlanNode.Aggregate(rows, List.of(), List.of(call("sum", false, types, 0)));
        return RandomRows.run(sum, Settings.DEFAULTS).get(0).get(0);
    }

    /** The last two columns are the arguments, and those before them the keys. */
    private static PlanNode plan(List<Type> types, List<List<Object>> rows) {
        int any = types.size() - 2;
        return new PlanNode.Aggregate(
                RandomRows.values(types, rows),
                IntStream.range(0, any).boxed().toList(),
                List.of(
                        call("count", false, types),
                        call("count", true, types, any),
                        call("min", false, types, any),
                        call("max_by", false, types, any, any),
                        call("sum", false, types, any + 1),
                        call("sum", true, types, any + 1)));
    }

    private static AggregateCall call(String name, boolean distinct, List<Type> types, Integer... arguments) {
        Type type = AggregateFunctions.resolve(
                        name, Arrays.stream(arguments).map(types::get).toList())
                .returnType();
        return new AggregateCall(name, List.of(arguments), distinct, OptionalInt.empty(), type);
    }

    private static Map<List<Object>, Long> expected(int keyCount, List<List<Object>> rows) {
        Map<List<Object>, List<List<Object>>> groups = new HashMap<>();
        if (keyCount == 0) {
            groups.put(List.of(), new ArrayList<>());
        }
        rows.forEach(row -> groups.computeIfAbsent(row.subList(0, keyCount), unused -> new ArrayList<>())
                .add(row));
        List<List<Object>> result = new ArrayList<>();
        groups.forEach((key, members) -> {
            List<Object> any = present(members, keyCount);
            List<BigInteger> numbers = present(members, keyCount + 1).stream()
                    .map(BigInteger.class::cast)
                    .toList();
            List<Object> row = new ArrayList<>(key);
            row.add((long) members.size());
            row.add(any.stream().distinct().count());
            row.add(any.stream().min(Values::compare).orElse(null));
            row.add(any.stream().max(Values::compare).orElse(null));
            row.add(numbers.stream().reduce(BigInteger::add).orElse(null));
            row.add(numbers.stream().distinct().reduce(BigInteger::add).orElse(null));
            result.add(row);
        });
        return RandomRows.counts(result);
    }

    private static List<Object> present(List<List<Object>> rows, int column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(Objects::nonNull)
                .toList();
    }
}
