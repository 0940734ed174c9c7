package dev.tarn.execution.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Match;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.expression.ConstantFolder;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.function.Coercions;
import dev.tarn.storage.fs.FileSystems;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the domains that are derived from a condition against what the evaluator makes of it. */
class ConstraintsTest {
    private static final Type MONEY = Type.decimal(6, 2);
    private static final Type WIDE = Type.decimal(30, 4);
    private static final List<Type> COLUMNS =
            List.of(Type.INTEGER, Type.BIGINT, Type.DOUBLE, MONEY, Type.VARCHAR, Type.DATE, Type.BOOLEAN);
    private static final List<Type> NUMBERS = List.of(Type.BIGINT, Type.DOUBLE, MONEY, WIDE);
    private static final List<String> PATTERNS = List.of("%", "", "a", "a%", "ab%", "a_", "a%b", "%b", "é%", "a%%");

    private final QueryContext context =
            QueryContext.of(Settings.DEFAULTS, Instant.EPOCH, List.of(), FileSystems.create(List.of()));

    @Test
    void admitsEveryRowThatPassesAndIsExactWhereItSaysSo() {
        int exact = 0;
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            Expression condition = ConstantFolder.fold(condition(random, 3), context);
            Constraint constraint = Constraints.of(condition);
            exact += constraint.exact() ? 1 : 0;
            try (Arena arena = new Arena(context.memory())) {
                Batch rows = rows(random, arena);
                Vector truth = new ExpressionCompiler(context, arena)
                        .compile(new Try(condition))
                        .evaluate(rows);
                for (int row = 0; row < rows.rowCount(); row++) {
                    int at = row;
                    Match match = constraint.test(
                            column -> Domain.ofValue(rows.column(column).get(at)));
                    Match wrong = Objects.equals(truth.get(row), 1L) ? Match.NONE : Match.ALL;
                    assertThat(match)
                            .as("seed %d, row %d: %s", seed, row, condition)
                            .isNotEqualTo(wrong);
                }
            }
        }
        assertThat(exact).isGreaterThan(500);
    }

    @Test
    void looksThroughACastOnlyIfItIsExact() {
        Expression half = new Literal(2.5, Type.DOUBLE);
        Constraint ofInteger = Constraints.of(new Compare(Comparison.GREATER, new Cast(column(0), Type.DOUBLE), half));
        Constraint ofBigint = Constraints.of(new Compare(Comparison.GREATER, new Cast(column(1), Type.DOUBLE), half));

        assertThat(ofInteger).isEqualTo(Constraint.of(0, Domain.of(Range.above(3L, true))));
        assertThat(ofBigint).isEqualTo(Constraint.UNKNOWN);
    }

    @Test
    void turnsALongNegatedChainIntoOneDomain() {
        List<Expression> terms = IntStream.range(0, 5000)
                .<Expression>mapToObj(i -> new Compare(Comparison.EQUAL, column(1), new Literal(2L * i, Type.BIGINT)))
                .toList();

        Domain domain = Constraints.of(new Not(new Or(terms))).domain(1);

        assertThat(domain.contains(4000L)).isFalse();
        assertThat(domain.contains(4001L)).isTrue();
        assertThat(domain.contains(null)).isFalse();
    }

    private static Batch rows(Random random, Arena arena) {
        int count = 24;
        Vector[] columns = new Vector[COLUMNS.size()];
        for (int column = 0; column < columns.length; column++) {
            FlatVector vector = new FlatVector(COLUMNS.get(column), arena).reset(count);
            for (int row = 0; row < count; row++) {
                vector.set(row, value(random, vector.type()));
            }
            columns[column] = vector;
        }
        return new Batch(count, columns);
    }

    private static Expression condition(Random random, int depth) {
        Expression subject = subject(random);
        Type type = subject.type();
        return switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0, 1 -> new Compare(pick(random, List.of(Comparison.values())), subject, literal(random, type));
            case 2 -> new Compare(pick(random, List.of(Comparison.values())), literal(random, type), subject);
            case 3 -> new In(subject, List.of(literal(random, type), literal(random, type), literal(random, type)));
            case 4 -> random.nextBoolean() ? new IsNull(subject) : column(6);
            case 5, 6 ->
                Expressions.call(
                        random.nextBoolean() ? "like" : "starts_with",
                        List.of(column(4), new Literal(Bytes.of(pick(random, PATTERNS)), Type.VARCHAR)));
            case 7, 8 -> new Not(condition(random, depth - 1));
            case 9 -> new And(List.of(condition(random, depth - 1), condition(random, depth - 1)));
            default -> new Or(List.of(condition(random, depth - 1), condition(random, depth - 1)));
        };
    }

    private static Expression subject(Random random) {
        Expression column = column(random.nextInt(COLUMNS.size()));
        if (random.nextBoolean() && Coercions.isExact(column.type())) {
            return Expressions.cast(column, pick(random, NUMBERS));
        }
        return random.nextBoolean() && column.type().equals(Type.DATE) ? new Cast(column, Type.TIMESTAMP) : column;
    }

    private static Expression column(int index) {
        return new ColumnRef(index, COLUMNS.get(index));
    }

    private static Expression literal(Random random, Type type) {
        return new Literal(value(random, type), type);
    }

    private static Object value(Random random, Type type) {
        long halves = random.nextInt(9) - 4L;
        if (random.nextInt(8) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Object) (halves & 1);
            case DOUBLE ->
                random.nextInt(4) == 0
                        ? pick(random, List.of(Double.NaN, Double.NEGATIVE_INFINITY, 1e300, -0.0))
                        : (Object) (halves / 2.0);
            case DECIMAL -> Values.fromBigDecimal(type, BigDecimal.valueOf(halves * 5, 1));
            case VARCHAR -> Bytes.of(pick(random, List.of("", "a", "a%", "ab", "abb", "b", "é", "éa", "ê")));
            case TIMESTAMP -> (Object) (halves * Values.MICROS_PER_DAY / 2);
            default -> (Object) (halves / 2);
        };
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
