package dev.tarn.execution.function;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;

/** Rounds numbers of each type to a number of decimal places, which may be negative. */
final class Rounding {
    private Rounding() {}

    /** The nearest whole number, with halves away from zero. */
    static double nearest(double value) {
        double even = Math.rint(value);
        return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
    }

    /** The decimal that a finite REAL or DOUBLE prints as. */
    static BigDecimal shortestDecimal(Type type, double value) {
        return type.kind() == Kind.REAL ? new BigDecimal(Float.toString((float) value)) : BigDecimal.valueOf(value);
    }
}
