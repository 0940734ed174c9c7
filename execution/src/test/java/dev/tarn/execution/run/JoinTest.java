package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
    @ParameterizedTest
    @MethodSource("dev.tarn.execution.run.RandomRows#seeds")
    void everyKindAgreesWithNestedLoops(int seed) {
        RandomRows data = new RandomRows(seed);
        int keyCount = seed % 3;
        List<Type> types =
                new ArrayList<>(seed % 4 == 0 ? Collections.nCopies(keyCount, Type.BIGINT) : data.types(keyCount));
        types.add(Type.BIGINT);
        int spread = 2 + data.random.nextInt(seed % 2 == 0 ? 6 : 2000);
        List<List<Object>> probe = data.rows(types, data.random.nextInt(120), spread);
        List<List<Object>> build = data.rows(types, seed % 10 == 0 ? 0 : data.random.nextInt(120), spread);
        boolean conditional = data.random.nextBoolean();
        Expression less = new Expression.Compare(
                Expression.Comparison.LESS,
                new Expression.ColumnRef(keyCount, Type.BIGINT),
                new Expression.ColumnRef(2 * keyCount + 1, Type.BIGINT));

        for (JoinKind kind : JoinKind.values()) {
            if (kind == JoinKind.MARK_IN && keyCount == 0) {
                continue;
            }
            List<JoinKey> keys = IntStream.range(0, keyCount)
                    .mapToObj(i -> new JoinKey(i, i, (kind != JoinKind.MARK_IN || i > 0) && data.random.nextBoolean()))
                    .toList();
            PlanNode join = new PlanNode.Join(
                    kind,
                    RandomRows.values(types, probe),
                    RandomRows.values(types, build),
                    keys,
                    conditional ? Optional.of(less) : Optional.empty());

            assertThat(RandomRows.counts(data.run(join)))
                    .as(kind.name())
                    .isEqualTo(RandomRows.counts(new NestedLoops(keys, conditional).join(kind, probe, build)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void aSortedIndexLosesNoPairOfARangeJoin(int seed) {
        RandomRows data = new RandomRows(seed);
        Type type = RandomRows.TYPES.get(seed % RandomRows.TYPES.size());
        List<Type> types = List.of(type, type);
        List<List<Object>> probe = data.rows(types, 40, 30);
        List<List<Object>> build = data.rows(types, 60, 30);
        int upper = 2 + data.random.nextInt(2);
        Expression between = Expressions.and(List.of(
                new Expression.Compare(
                        Expression.Comparison.GREATER_OR_EQUAL,
                        new Expression.ColumnRef(0, type),
                        new Expression.ColumnRef(2, type)),
                new Expression.Compare(
                        Expression.Comparison.GREATER_OR_EQUAL,
                        new Expression.ColumnRef(upper, type),
                        new Expression.ColumnRef(1, type))));
        PlanNode join = new PlanNode.Join(
                JoinKind.INNER,
                RandomRows.values(types, probe),
                RandomRows.values(types, build),
                List.of(),
                Optional.of(between));

        List<List<Object>> expected = probe.stream()
                .flatMap(left -> build.stream().map(right -> NestedLoops.concat(left, right)))
                .filter(pair -> isAtLeast(pair.get(0), pair.get(2)) && isAtLeast(pair.get(upper), pair.get(1)))
                .toList();
        assertThat(expected).isNotEmpty();
        assertThat(RandomRows.counts(data.run(join))).isEqualTo(RandomRows.counts(expected));
    }

    private static boolean isAtLeast(Object left, Object right) {
        return left != null && right != null && Values.compare(left, right) >= 0;
    }

    private record NestedLoops(List<JoinKey> keys, boolean conditional) {
        List<List<Object>> join(JoinKind kind, List<List<Object>> probe, List<List<Object>> build) {
            List<Object> nulls = Collections.nCopies(keys.size() + 1, null);
            List<List<Object>> result = new ArrayList<>();
            for (List<Object> left : probe) {
                List<List<Object>> matches =
                        build.stream().filter(right -> match(left, right, 0)).toList();
                boolean unknown = kind == JoinKind.MARK_IN
                        && matches.isEmpty()
                        && build.stream()
                                .anyMatch(right ->
                                        match(left, right, 1) && (left.get(0) == null || right.get(0) == null));
                switch (kind) {
                    case INNER, LEFT, RIGHT, FULL -> matches.forEach(right -> result.add(concat(left, right)));
                    case SEMI, ANTI ->
                        result.addAll(matches.isEmpty() == (kind == JoinKind.ANTI) ? List.of(left) : List.of());
                    case BUILD_SEMI, BUILD_ANTI, BUILD_MARK -> {}
                    case MARK, MARK_IN ->
                        result.add(concat(
                                left,
                                Collections.singletonList(unknown ? null : Long.valueOf(Math.min(matches.size(), 1)))));
                }
                if (matches.isEmpty() && (kind == JoinKind.LEFT || kind == JoinKind.FULL)) {
                    result.add(concat(left, nulls));
                }
            }
            if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
                build.stream()
                        .filter(right -> probe.stream().noneMatch(left -> match(left, right, 0)))
                        .forEach(right -> result.add(concat(nulls, right)));
            }
            for (List<Object> right : kind.givesBuildRows() ? build : List.<List<Object>>of()) {
                boolean matched = probe.stream().anyMatch(left -> match(left, right, 0));
                if (kind == JoinKind.BUILD_MARK) {
                    result.add(concat(right, List.of(matched ? 1L : 0L)));
                } else if (matched == (kind == JoinKind.BUILD_SEMI)) {
                    result.add(right);
                }
            }
            return result;
        }

        private boolean match(List<Object> left, List<Object> right, int firstKey) {
            for (int i = firstKey; i < keys.size(); i++) {
                if (!Objects.equals(left.get(i), right.get(i))
                        || (left.get(i) == null && !keys.get(i).nullsMatch())) {
                    return false;
                }
            }
            return !conditional
                    || (left.get(keys.size()) instanceof Long a && right.get(keys.size()) instanceof Long b && a < b);
        }

        private static List<Object> concat(List<Object> left, List<Object> right) {
            List<Object> both = new ArrayList<>(left);
            both.addAll(right);
            return both;
        }
    }
}
