package dev.tarn.engine.planner.typing;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.function.Coercions;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Constants of the type that their value asks for. */
public final class Literals {
    private Literals() {}

    public static Literal text(String text) {
        return new Literal(Bytes.of(text), Type.VARCHAR);
    }

    public static Literal bigint(long value) {
        return new Literal(value, Type.BIGINT);
    }

    /** An INTEGER or a BIGINT if it is written without a fraction and fits, else a DECIMAL. */
    public static Literal exact(BigDecimal number) {
        int bits = number.scale() == 0 ? number.unscaledValue().bitLength() : Long.SIZE;
        if (bits >= Long.SIZE) {
            return decimal(number);
        }
        return new Literal(number.longValue(), bits < Integer.SIZE ? Type.INTEGER : Type.BIGINT);
    }

    public static Literal decimal(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
        if (precision > Type.MAX_PRECISION) {
            throw new TarnException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    "The number " + number + " has more than " + Type.MAX_PRECISION
                            + " digits. Write it with an exponent to make it a DOUBLE");
        }
        Type type = Type.decimal((int) precision, scale);
        return new Literal(Values.fromBigDecimal(type, number), type);
    }

    /** The same value as an integer, a DECIMAL or a DATE, if that type plainly holds it without loss. */
    static @Nullable Literal exactlyAs(Expression expression, Type type) {
        if (!(expression instanceof Literal literal) || literal.value() == null) {
            return null;
        }
        Type from = literal.type();
        boolean isText = from.kind() == Kind.VARCHAR;
        if (!(Coercions.isExact(type) && (isText || Coercions.isExact(from)))
                && !(isText && type.kind() == Kind.DATE)) {
            return null;
        }
        String text = ValueText.format(from, literal.value(), ZoneOffset.UTC).trim();
        Object value = ValueText.parse(type, text, ZoneOffset.UTC);
        boolean rounded = value != null
                && type.kind() == Kind.DECIMAL
                && Values.toBigDecimal(type, value).compareTo(new BigDecimal(text)) != 0;
        return value == null || rounded ? null : new Literal(value, type);
    }
}
