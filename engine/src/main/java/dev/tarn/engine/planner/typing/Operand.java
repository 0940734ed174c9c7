package dev.tarn.engine.planner.typing;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.function.Coercions;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An expression that may have no type yet: a bare NULL, or a parameter without a value, takes that of its place. */
public sealed interface Operand {
    static Operand untypedNull() {
        return new Untyped(type -> new Literal(null, type));
    }

    static Operand of(Expression expression) {
        return new Typed(expression);
    }

    @Nullable
    Type type();

    /** Cast to a type, if it has another. */
    Expression as(Type type);

    /** For a place that asks for no type. There, what has none is a VARCHAR. */
    default Expression expression() {
        return as(Objects.requireNonNullElse(type(), Type.VARCHAR));
    }

    static List<Expression> as(List<Operand> operands, List<Type> types) {
        return IntStream.range(0, operands.size())
                .mapToObj(i -> operands.get(i).as(types.get(i)))
                .toList();
    }

    /** The type that holds all of the values, or null if none of them has a type. */
    static @Nullable Type commonType(List<Operand> operands) {
        Type common = null;
        for (Operand operand : operands) {
            Type type = operand.type();
            if (type != null) {
                common = common == null ? type : supertype(common, type);
            }
        }
        return common;
    }

    static Type commonTypeOrText(List<Operand> operands) {
        return Objects.requireNonNullElse(commonType(operands), Type.VARCHAR);
    }

    private static Type supertype(Type left, Type right) {
        return Coercions.commonSupertype(left, right)
                .orElseThrow(() -> new TarnException(ErrorCode.TYPE_MISMATCH, mismatch(left, right)));
    }

    private static String mismatch(Type left, Type right) {
        return Coercions.commonSupertype(left.withoutZone(), right.withoutZone())
                        .isPresent()
                ? "Values of different zones cannot share a column. Put each AT TIME ZONE of one name, or cast each to TIMESTAMP"
                : left + " and " + right + " have no common type. Cast one of them";
    }

    record Typed(Expression value) implements Operand {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public Expression as(Type type) {
            if (type.equals(Type.TIMESTAMP_TZ) && value.type().zone() != null) {
                return Expressions.cast(Zones.instant(value), type);
            }
            Literal exact = type.equals(value.type()) ? null : Literals.exactlyAs(value, type);
            return exact != null ? exact : Expressions.cast(value, type);
        }
    }

    record Untyped(Function<Type, Expression> withType) implements Operand {
        @Override
        public @Nullable Type type() {
            return null;
        }

        @Override
        public Expression as(Type type) {
            return withType.apply(type);
        }
    }
}
