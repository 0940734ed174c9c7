package dev.tarn.execution.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Coalesce;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.expression.Fixture.Encoding;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random trees over random encodings, against an interpreter that takes one row at a time. */
class RandomExpressionsTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT, Type.DOUBLE, Type.VARCHAR, Type.decimal(38, 0));
    private static final List<List<?>> VALUES = List.of(
            List.of(Long.MIN_VALUE, -1L, 0L, 1L, 2L, Long.MAX_VALUE),
            List.of(Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 2.0, Double.NaN),
            Stream.of("", "a", "ab", "é", "a longer text", "a longer texu")
                    .map(Bytes::of)
                    .toList(),
            Stream.of("-18446744073709551616", "-1", "0", "1", "9223372036854775808", "18446744073709551617")
                    .map(BigInteger::new)
                    .toList());

    private final Random random = new Random(20240229);

    @Test
    void evaluatorsAndPredicatesAgreeWithTheInterpreter() {
        for (int round = 0; round < 400; round++) {
            Expression expression = round % 4 == 0 ? value(random.nextInt(TYPES.size()), 3) : condition(3);
            try (Fixture fixture = new Fixture()) {
                Evaluator evaluator = fixture.compiler.compile(expression);
                Predicate predicate = round % 4 == 0 ? null : fixture.compiler.compilePredicate(expression);
                for (int i = 0; i < 4; i++) {
                    Batch batch = batch(fixture, round % 40 == 1 ? 600 : 1 + random.nextInt(70));
                    List<Object> expected = IntStream.range(0, batch.rowCount())
                            .mapToObj(row -> interpret(expression, batch, row))
                            .toList();
                    String sql = Expressions.print(expression, column -> "c" + column);
                    assertThat(Fixture.values(evaluator, batch)).as(sql).isEqualTo(expected);
                    if (predicate != null) {
                        assertThat(Fixture.selected(predicate, batch))
                                .as(sql)
                                .isEqualTo(IntStream.range(0, batch.rowCount())
                                        .filter(row -> Objects.equals(expected.get(row), 1L))
                                        .boxed()
                                        .toList());
                    }
                }
            }
        }
    }

    private Batch batch(Fixture fixture, int rowCount) {
        Vector[] columns = new Vector[2 * TYPES.size()];
        for (int column = 0; column < columns.length; column++) {
            int type = column / 2;
            boolean nullable = random.nextBoolean();
            List<Object> values = Stream.generate(() -> single(type, nullable))
                    .limit(rowCount)
                    .toList();
            columns[column] = fixture.vector(pick(List.of(Encoding.values())), TYPES.get(type), values);
        }
        return new Batch(rowCount, columns);
    }

    private Object single(int type, boolean nullable) {
        return nullable && random.nextInt(6) == 0 ? null : pick(VALUES.get(type));
    }

    private Expression literal(int type) {
        return new Literal(single(type, true), TYPES.get(type));
    }

    private Expression column(int type) {
        return new ColumnRef(2 * type + random.nextInt(2), TYPES.get(type));
    }

    private Expression value(int type, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 6)) {
            case 0 -> literal(type);
            case 1, 2 -> column(type);
            case 3 -> new Coalesce(several(() -> value(type, depth - 1)));
            case 4 -> new Case(several(() -> new When(condition(depth - 1), value(type, depth - 1))), value(type, 0));
            default ->
                type == 0
                        ? new Try(Expressions.call("divide", List.of(value(0, depth - 1), value(0, 0))))
                        : column(type);
        };
    }

    private Expression condition(int depth) {
        int type = random.nextInt(TYPES.size());
        Expression column = column(type);
        return switch (random.nextInt(depth == 0 ? 5 : 8)) {
            case 0 -> new Compare(comparison(), value(type, depth), value(type, 0));
            case 1 -> new IsNull(value(type, depth));
            case 2 -> new In(value(type, depth), several(() -> random.nextInt(5) == 0 ? column : literal(type)));
            case 3 -> new And(several(() -> new Compare(comparison(), column, literal(type))));
            case 4 -> new Or(several(() -> new Compare(Comparison.EQUAL, column, literal(type))));
            case 5 -> new Not(condition(depth - 1));
            case 6 -> new And(several(() -> condition(depth - 1)));
            default -> new Or(several(() -> condition(depth - 1)));
        };
    }

    private Comparison comparison() {
        return pick(List.of(Comparison.values()));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> several(Supplier<T> item) {
        return Stream.generate(item).limit(1 + random.nextInt(4)).toList();
    }

    private static Object interpret(Expression expression, Batch batch, int row) {
        if (expression instanceof ColumnRef column) {
            return batch.column(column.index()).get(row);
        } else if (expression instanceof Literal literal) {
            return literal.value();
        }
        List<Object> operands = Expressions.children(expression).stream()
                .map(child -> interpret(child, batch, row))
                .toList();
        Object first = operands.get(0);
        if (expression instanceof Compare compare) {
            return compare(compare.comparison(), first, operands.get(1));
        } else if (expression instanceof In) {
            return junction(
                    1L,
                    operands.stream()
                            .skip(1)
                            .map(each -> compare(Comparison.EQUAL, first, each))
                            .toList());
        } else if (expression instanceof And || expression instanceof Or) {
            return junction(expression instanceof Or ? 1L : 0L, operands);
        } else if (expression instanceof Not) {
            return first == null ? null : 1 - (Long) first;
        } else if (expression instanceof IsNull) {
            return first == null ? 1L : 0L;
        } else if (expression instanceof Case) {
            int taken = 0;
            while (taken + 1 < operands.size() && !Objects.equals(operands.get(taken), 1L)) {
                taken += 2;
            }
            return operands.get(Math.min(taken + 1, operands.size() - 1));
        } else if (expression instanceof Call) {
            boolean fails = operands.get(1) instanceof Long divisor
                    && (divisor == 0 || (divisor == -1 && Objects.equals(first, Long.MIN_VALUE)));
            return fails || first == null || operands.get(1) == null ? null : (Long) first / (Long) operands.get(1);
        }
        return operands.stream().filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static Object junction(long decisive, List<Object> terms) {
        if (terms.contains(decisive)) {
            return decisive;
        }
        return terms.stream().anyMatch(Objects::isNull) ? null : 1 - decisive;
    }

    private static Object compare(Comparison comparison, Object left, Object right) {
        if (left == null || right == null) {
            return comparison == Comparison.IDENTICAL ? (Object) (Objects.equals(left, right) ? 1L : 0L) : null;
        }
        int order = Values.compare(left, right);
        boolean holds = switch (comparison) {
            case EQUAL, IDENTICAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
        return holds ? 1L : 0L;
    }
}
