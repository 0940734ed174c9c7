package dev.tarn.execution.function;

import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static dev.tarn.execution.function.kernel.Kernels.ofLongs;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;

/** Arithmetic on dates, times and intervals. */
final class TemporalArithmetic {
    private TemporalArithmetic() {}

    static Kernel bind(Arithmetic operator, Binding call) {
        if (!isInterval(call.result())) {
            return shift(operator == Arithmetic.ADD ? 1 : -1, call);
        }
        Type left = call.argument(0);
        if (operator == Arithmetic.SUBTRACT && !isInterval(left)) {
            WallClock clock = call.clock(0);
            return ofLongs((to, from) -> clock.elapsed(from, to));
        }
        if (left.isFloating() || call.argument(call.argumentCount() - 1).isFloating()) {
            return scale(operator, left.isFloating() ? 1 : 0, call.result());
        }
        return operator.onIntegers(call.result());
    }

    private static Kernel shift(int sign, Binding call) {
        WallClock clock = new WallClock(call.result(), call.context().zone());
        boolean intervalFirst = isInterval(call.argument(0));
        boolean months = call.argument(intervalFirst ? 0 : 1).kind() == Kind.INTERVAL_YEAR_MONTH;
        boolean date = call.result().kind() == Kind.DATE;
        return ofLongs((left, right) -> {
            long value = intervalFirst ? right : left;
            long amount = Math.multiplyExact(intervalFirst ? left : right, sign);
            if (months) {
                return clock.addMonths(value, amount);
            }
            if (date && amount % MICROS_PER_DAY != 0) {
                throw Failures.invalidArgument("Only whole days can be added to a DATE. Cast it to TIMESTAMP first");
            }
            return clock.elapse(value, amount);
        });
    }

    private static Kernel scale(Arithmetic operator, int interval, Type type) {
        return ofRows(row -> {
            double amount = (double) row.getLong(interval);
            double factor = row.getDouble(1 - interval);
            double scaled = operator == Arithmetic.MULTIPLY ? amount * factor : amount / factor;
            if (!(Math.abs(scaled) < 0x1p63)) {
                throw Failures.overflow(operator.describe("the interval", factor), type);
            }
            row.setLong(type.kind() == Kind.INTERVAL_YEAR_MONTH ? (long) scaled : Math.round(scaled));
        });
    }

    private static boolean isInterval(Type type) {
        return type.kind() == Kind.INTERVAL_YEAR_MONTH || type.kind() == Kind.INTERVAL_DAY_SECOND;
    }
}
