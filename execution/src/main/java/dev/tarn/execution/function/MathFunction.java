package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofDouble;
import static dev.tarn.execution.function.kernel.Kernels.ofDoubles;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.execution.function.kernel.Kernel;

/** Functions of doubles. Outside its domain, one gives NaN or an infinity. */
enum MathFunction implements ScalarFunction {
    PI,
    E,
    NAN,
    INFINITY,
    IS_NAN,
    IS_FINITE,
    IS_INFINITE,
    POWER,
    POW,
    LOG,
    ATAN2,
    SQRT,
    CBRT,
    EXP,
    LN,
    LOG2,
    LOG10,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    TANH,
    DEGREES,
    RADIANS;

    @Override
    public String overloads() {
        return switch (this) {
            case PI, E, NAN, INFINITY -> "-> double";
            case IS_NAN, IS_FINITE, IS_INFINITE -> "double -> boolean";
            case POWER, POW, LOG, ATAN2 -> "double, double -> double";
            default -> "double -> double";
        };
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case PI -> constant(Math.PI);
            case E -> constant(Math.E);
            case NAN -> constant(Double.NaN);
            case INFINITY -> constant(Double.POSITIVE_INFINITY);
            case IS_NAN -> ofRows(row -> row.setBoolean(Double.isNaN(row.getDouble(0))));
            case IS_FINITE -> ofRows(row -> row.setBoolean(Double.isFinite(row.getDouble(0))));
            case IS_INFINITE -> ofRows(row -> row.setBoolean(Double.isInfinite(row.getDouble(0))));
            case POWER, POW -> ofDoubles(Math::pow);
            case LOG -> ofDoubles((base, value) -> Math.log(value) / Math.log(base));
            case ATAN2 -> ofDoubles(Math::atan2);
            case SQRT -> ofDouble(Math::sqrt);
            case CBRT -> ofDouble(Math::cbrt);
            case EXP -> ofDouble(Math::exp);
            case LN -> ofDouble(Math::log);
            case LOG2 -> ofDouble(value -> Math.log(value) / Math.log(2));
            case LOG10 -> ofDouble(Math::log10);
            case SIN -> ofDouble(Math::sin);
            case COS -> ofDouble(Math::cos);
            case TAN -> ofDouble(Math::tan);
            case ASIN -> ofDouble(Math::asin);
            case ACOS -> ofDouble(Math::acos);
            case ATAN -> ofDouble(Math::atan);
            case SINH -> ofDouble(Math::sinh);
            case COSH -> ofDouble(Math::cosh);
            case TANH -> ofDouble(Math::tanh);
            case DEGREES -> ofDouble(Math::toDegrees);
            case RADIANS -> ofDouble(Math::toRadians);
        };
    }

    private static Kernel constant(double value) {
        return ofRows(row -> row.setDouble(value));
    }
}
