package dev.tarn.execution.scan;

import static dev.tarn.execution.function.Coercions.wholeDigits;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.function.Coercions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The casts that keep every value and the order of values, so that a filter can look through them. */
public final class ExactCasts {
    private static final BigInteger MIN_LONG = BigInteger.valueOf(Long.MIN_VALUE);
    private static final BigInteger MAX_LONG = BigInteger.valueOf(Long.MAX_VALUE);
    private static final int REAL_DIGITS = 7;
    private static final int DOUBLE_DIGITS = 15;

    private ExactCasts() {}

    /** Whether every value of the one type is, unchanged, a value of the other. */
    public static boolean exists(Type from, Type to) {
        if (from.equals(to)) {
            return true;
        }
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT -> from.isInteger() && from.maxInteger() < to.maxInteger();
            case DECIMAL ->
                Coercions.isExact(from) && from.scale() <= to.scale() && wholeDigits(from) <= wholeDigits(to);
            case REAL -> from.isInteger() && wholeDigits(from) <= REAL_DIGITS;
            case DOUBLE -> from.kind() == Kind.REAL || (from.isInteger() && wholeDigits(from) <= DOUBLE_DIGITS);
            case TIMESTAMP -> from.kind() == Kind.DATE;
            default -> false;
        };
    }

    /** The values that the cast takes into the domain, or null if the cast is not exact. */
    static @Nullable Domain preimage(Domain domain, Type from, Type to) {
        if (!exists(from, to)) {
            return null;
        }
        if (from.equals(to) || from.isFloating() || to.isInteger()) {
            return domain;
        }
        // The source is a whole number of steps: of days, of ones, or of a DECIMAL's last digit.
        BigDecimal step = from.kind() == Kind.DATE
                ? BigDecimal.valueOf(Values.MICROS_PER_DAY)
                : BigDecimal.ONE.movePointRight(to.scale() - from.scale());
        List<Range> ranges = new ArrayList<>();
        for (Range range : domain.ranges()) {
            BigInteger low = range.low() == null ? null : firstStep(range.low(), range.lowIncluded(), step);
            BigInteger high = range.high() == null
                    ? null
                    : firstStep(range.high(), !range.highIncluded(), step).subtract(BigInteger.ONE);
            if (from.layout() == Layout.INT128) {
                ranges.add(new Range(low, low != null, high, high != null));
            } else if ((low == null || low.compareTo(MAX_LONG) <= 0)
                    && (high == null || high.compareTo(MIN_LONG) >= 0)) {
                ranges.add(new Range(clamp(low), low != null, clamp(high), high != null));
            }
        }
        return new Domain(ranges, domain.nullAllowed());
    }

    /** The least number of steps that passes the bound, or reaches it if that is enough. */
    private static BigInteger firstStep(Object bound, boolean reachingIsEnough, BigDecimal step) {
        BigInteger steps = position(bound)
                .divide(step, 0, reachingIsEnough ? RoundingMode.CEILING : RoundingMode.FLOOR)
                .toBigInteger();
        return reachingIsEnough ? steps : steps.add(BigInteger.ONE);
    }

    private static BigDecimal position(Object bound) {
        if (bound instanceof Double number) {
            // NaN and the infinities lie beyond every integer, as the greatest finite doubles do.
            return new BigDecimal(Double.isFinite(number) ? number : number < 0 ? -Double.MAX_VALUE : Double.MAX_VALUE);
        }
        return bound instanceof Long number ? BigDecimal.valueOf(number) : new BigDecimal((BigInteger) bound);
    }

    private static @Nullable Long clamp(@Nullable BigInteger number) {
        return number == null ? null : number.max(MIN_LONG).min(MAX_LONG).longValue();
    }
}
