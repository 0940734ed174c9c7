package dev.tarn.execution.function;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Which types turn into which, unasked or by CAST. */
public final class Coercions {

    private Coercions() {}

    /** The type that holds the values of both, as the branches of a CASE or a UNION need. */
    public static Optional<Type> commonSupertype(Type left, Type right) {
        if (left.equals(right)) {
            return Optional.of(left);
        }
        if (left.equals(Type.UNKNOWN) || right.equals(Type.UNKNOWN)) {
            return Optional.of(left.equals(Type.UNKNOWN) ? right : left);
        }
        if (left.kind() == Kind.VARCHAR && right.kind() == Kind.VARCHAR) {
            return Optional.of(Type.VARCHAR);
        }
        if (haveOneShape(left, right)) {
            return commonNested(left, right);
        }
        if (left.isNumeric() && right.isNumeric()) {
            return Optional.of(commonNumber(left, right));
        }
        // A zone belongs to the type, so values of two zones have none in common.
        boolean inSessionZone = left.zone() == null && right.zone() == null;
        return inSessionZone && isDateTime(left) && isDateTime(right)
                ? Optional.of(wider(left, right))
                : Optional.empty();
    }

    /**
     * The type in which two operands are compared. Neither is rounded on the way unless one is floating-point. Text is
     * read as what it is compared with: against a DATE it may have a time of day, and against an integer or a DECIMAL it
     * gets the one more decimal place that {@link Conversion#AS_NUMBER} needs.
     */
    public static Optional<Type> comparisonType(Type left, Type right) {
        return comparisonTypeInOneZone(left.withoutZone(), right.withoutZone());
    }

    private static Optional<Type> comparisonTypeInOneZone(Type left, Type right) {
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
        return !other.isNested() && canCast(Type.VARCHAR, other) ? Optional.of(other) : Optional.empty();
    }

    /** Whether a value may stand where the other type is expected. */
    public static boolean canCoerce(Type from, Type to) {
        return haveOneShape(from, to)
                ? allChildren(from, to, Coercions::canCoerce)
                : commonSupertype(from, to).equals(Optional.of(to));
    }

    public static boolean canCast(Type from, Type to) {
        if (from.equals(Type.UNKNOWN) || to.equals(Type.JSON)) {
            return true;
        }
        if (from.isNested() || to.isNested()) {
            return from.kind() == Kind.VARCHAR || (haveOneShape(from, to) && allChildren(from, to, Coercions::canCast));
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

    public static boolean isDateTime(Type type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_TZ;
    }

    /** A DECIMAL with these digits, or as many as there can be. A value that needs more is then an error. */
    static Type decimalOf(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(wholeDigits + scale, Type.MAX_PRECISION)), scale);
    }

    /** Whether both are arrays, maps, or structs of as many fields. Fields are matched by position. */
    public static boolean haveOneShape(Type left, Type right) {
        return left.isNested()
                && left.kind() == right.kind()
                && left.children().size() == right.children().size();
    }

    /** Whether the test holds for each pair of children of two types of one shape. */
    public static boolean allChildren(Type left, Type right, BiPredicate<Type, Type> test) {
        return IntStream.range(0, left.children().size()).allMatch(i -> test.test(left.itemType(i), right.itemType(i)));
    }

    /** Fields keep the names of the left type, unless it is a row that names none. A name at two positions would mix fields up. */
    private static Optional<Type> commonNested(Type left, Type right) {
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < left.children().size(); i++) {
            commonSupertype(left.itemType(i), right.itemType(i)).ifPresent(types::add);
        }
        for (int i = 0; i < left.children().size(); i++) {
            int namesake =
                    Column.indexOf(right.children(), left.children().get(i).name());
            if (namesake >= 0 && namesake != i) {
                return Optional.empty();
            }
        }
        Type named = left.isAnonymousRow() ? right : left;
        return types.size() == left.children().size() ? Optional.of(named.withChildTypes(types)) : Optional.empty();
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
