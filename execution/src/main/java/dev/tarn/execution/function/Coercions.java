package dev.tarn.execution.function;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.Optional;

/** Which types turn into which, unasked or by CAST. */
public final class Coercions {

    private Coercions() {}

    /** The type that holds the values of both, as the branches of a CASE or a UNION need. */
    public static Optional<Type> commonSupertype(Type left, Type right) {
        if (left.equals(right)) {
            return Optional.of(left);
        }
        if (left.isNumeric() && right.isNumeric()) {
            return Optional.of(commonNumber(left, right));
        }
        return isDateTime(left) && isDateTime(right) ? Optional.of(wider(left, right)) : Optional.empty();
    }

    /**
     * The type in which two operands are compared. Neither is rounded on the way unless one is floating-point. Text is
     * read as what it is compared with: against a DATE it may have a time of day, and against an integer or a DECIMAL it
     * gets the one more decimal place that {@link Conversion#AS_NUMBER} needs.
     */
    public static Optional<Type> comparisonType(Type left, Type right) {
        if (left.kind() == right.kind() || (left.kind() != Kind.VARCHAR && right.kind() != Kind.VARCHAR)) {
            return commonSupertype(left, right);
        }
        Type other = left.kind() == Kind.VARCHAR ? right : left;
        if (isExact(other)) {
            return other.scale() < Type.MAX_PRECISION
                    ? Optional.of(decimalOf(wholeDigits(other), other.scale() + 1))
                    : Optional.empty();
        }
        if (other.kind() == Kind.DATE) {
            return Optional.of(Type.TIMESTAMP);
        }
        return canCast(Type.VARCHAR, other) ? Optional.of(other) : Optional.empty();
    }

    /** Whether a value may stand where the other type is expected. */
    public static boolean canCoerce(Type from, Type to) {
        return commonSupertype(from, to).equals(Optional.of(to));
    }

    public static boolean canCast(Type from, Type to) {
        if (from.isNested() || to.isNested()) {
            return false;
        }
        if (from.equals(to) || to.kind() == Kind.VARCHAR) {
            return true;
        }
        return switch (from.kind()) {
            case VARCHAR -> to.kind() != Kind.INTERVAL_YEAR_MONTH && to.kind() != Kind.INTERVAL_DAY_SECOND;
            case DATE -> isDateTime(to);
            case TIMESTAMP, TIMESTAMP_TZ -> isDateTime(to) || to.kind() == Kind.TIME;
            default ->
                (from.isNumeric() || from.kind() == Kind.BOOLEAN) && (to.isNumeric() || to.kind() == Kind.BOOLEAN);
        };
    }

    /** Whether the type is an integer or a DECIMAL. */
    public static boolean isExact(Type type) {
        return type.isInteger() || type.kind() == Kind.DECIMAL;
    }

    /** The most digits that an integer or a DECIMAL has before the point. */
    public static int wholeDigits(Type exact) {
        return switch (exact.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> exact.precision() - exact.scale();
        };
    }

    static boolean isDateTime(Type type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_TZ;
    }

    /** A DECIMAL with these digits, or as many as there can be. A value that needs more is then an error. */
    static Type decimalOf(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(wholeDigits + scale, Type.MAX_PRECISION)), scale);
    }

    private static Type commonNumber(Type left, Type right) {
        if (left.isFloating() || right.isFloating()) {
            return left.kind() == Kind.DOUBLE || right.kind() == Kind.DOUBLE ? Type.DOUBLE : Type.REAL;
        }
        if (left.isInteger() && right.isInteger()) {
            return wider(left, right);
        }
        return decimalOf(Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
    }

    /** Integers, and dates and timestamps, are declared from narrow to wide. */
    private static Type wider(Type left, Type right) {
        return left.kind().compareTo(right.kind()) > 0 ? left : right;
    }
}
