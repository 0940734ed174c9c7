package dev.tarn.core.domain;

import dev.tarn.core.type.Values;
import org.jspecify.annotations.Nullable;

/** An interval of single values in the order of {@link Values#compare}. A null bound is open-ended. */
public record Range(
        @Nullable Object low, boolean lowIncluded, @Nullable Object high, boolean highIncluded) {
    public static final Range ALL = new Range(null, false, null, false);

    public static Range equalTo(Object value) {
        return between(value, value);
    }

    public static Range between(Object low, Object high) {
        return new Range(low, true, high, true);
    }

    public static Range above(Object low, boolean included) {
        return new Range(low, included, null, false);
    }

    public static Range below(Object high, boolean included) {
        return new Range(null, false, high, included);
    }

    public boolean isEmpty() {
        return !reaches(low, lowIncluded, high, highIncluded);
    }

    public boolean isSingleValue() {
        return low != null && high != null && Values.compare(low, high) == 0 && lowIncluded && highIncluded;
    }

    /** Whether all of this range lies below all of the other. */
    boolean precedes(Range other) {
        return !reaches(other.low, other.lowIncluded, high, highIncluded);
    }

    /** Whether a value could lie above this range and below the other. */
    boolean leavesGapBefore(Range other) {
        return high != null && other.low != null && reaches(high, !highIncluded, other.low, !other.lowIncluded);
    }

    int compareLow(Range other) {
        if (low == null || other.low == null) {
            return Boolean.compare(low != null, other.low != null);
        }
        int order = Values.compare(low, other.low);
        return order != 0 ? order : Boolean.compare(other.lowIncluded, lowIncluded);
    }

    int compareHigh(Range other) {
        if (high == null || other.high == null) {
            return Boolean.compare(high == null, other.high == null);
        }
        int order = Values.compare(high, other.high);
        return order != 0 ? order : Boolean.compare(highIncluded, other.highIncluded);
    }

    /** From this range's start to the other's end. */
    Range until(Range other) {
        return new Range(low, lowIncluded, other.high, other.highIncluded);
    }

    private static boolean reaches(
            @Nullable Object from, boolean fromIncluded, @Nullable Object to, boolean toIncluded) {
        if (from == null || to == null) {
            return true;
        }
        int order = Values.compare(from, to);
        return order < 0 || (order == 0 && fromIncluded && toIncluded);
    }
}
