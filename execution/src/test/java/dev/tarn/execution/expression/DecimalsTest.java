package dev.tarn.execution.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Try;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random decimals of random widths, against {@link BigDecimal}. */
class DecimalsTest {
    private final Random random = new Random(38);

    @Test
    void aDoubleRoundsAsItsDigitsDo() {
        try (Fixture fixture = new Fixture()) {
            for (int i = 0; i < 20_000; i++) {
                BigDecimal digits =
                        BigDecimal.valueOf(random.nextLong() >> (14 + random.nextInt(48)), random.nextInt(9));
                Type type = Type.decimal(30, Math.max(digits.scale() - random.nextInt(3), 0));
                Expression cast = new Cast(new Literal(digits.doubleValue(), Type.DOUBLE), type);

                assertThat(ConstantFolder.evaluate(cast, fixture.context))
                        .as("%s as %s", digits, type)
                        .isEqualTo(Values.fromBigDecimal(type, digits));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "subtract", "multiply", "divide", "modulus", "cast", "round"})
    void isExactOrOverflows(String operation) {
        try (Fixture fixture = new Fixture()) {
            for (int i = 0; i < 1000; i++) {
                Literal left = decimal();
                Literal right = decimal();
                BigDecimal x = Values.toBigDecimal(left.type(), left.value());
                BigDecimal y = Values.toBigDecimal(right.type(), right.value());
                int places = random.nextInt(44) - 22;
                Expression expression = switch (operation) {
                    case "cast" -> new Cast(left, right.type());
                    case "round" -> Expressions.call(operation, List.of(left, new Literal((long) places, Type.BIGINT)));
                    default -> Expressions.call(operation, List.of(left, right));
                };
                BigDecimal exact = switch (operation) {
                    case "add" -> x.add(y);
                    case "subtract" -> x.subtract(y);
                    case "multiply" -> x.multiply(y);
                    case "divide" -> x.divide(y, expression.type().scale(), RoundingMode.HALF_UP);
                    case "modulus" -> x.remainder(y);
                    case "round" -> x.setScale(places, RoundingMode.HALF_UP);
                    default -> x;
                };
                assertThat(ConstantFolder.evaluate(new Try(expression), fixture.context))
                        .as("%s of %s and %s", operation, x, y)
                        .isEqualTo(Values.fromBigDecimal(expression.type(), exact));
            }
        }
    }

    private Literal decimal() {
        int precision = 1 + random.nextInt(Type.MAX_PRECISION);
        Type type = Type.decimal(precision, random.nextInt(Math.min(precision, 19) + 1));
        BigInteger largest = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
        BigInteger unscaled =
                new BigInteger(random.nextInt(128), random).max(BigInteger.ONE).min(largest);
        BigDecimal number = new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
        return new Literal(Values.fromBigDecimal(type, number), type);
    }
}
