package dev.tarn.execution.function.kernel;

import dev.tarn.core.memory.Memory;

/** The body of a function of one or two values that needs no memory, given the addresses of their slots. */
@FunctionalInterface
public interface SlotFunction {
    /** A function of one value gets it twice. */
    void apply(long left, long right, long result);

    interface OfLong extends SlotFunction {
        long compute(long value);

        @Override
        default void apply(long left, long right, long result) {
            Memory.putLong(result, compute(Memory.getLong(left)));
        }
    }

    interface OfLongs extends SlotFunction {
        long compute(long left, long right);

        @Override
        default void apply(long left, long right, long result) {
            Memory.putLong(result, compute(Memory.getLong(left), Memory.getLong(right)));
        }
    }

    interface OfDouble extends SlotFunction {
        double compute(double value);

        @Override
        default void apply(long left, long right, long result) {
            Memory.putDouble(result, compute(Memory.getDouble(left)));
        }
    }

    interface OfDoubles extends SlotFunction {
        double compute(double left, double right);

        @Override
        default void apply(long left, long right, long result) {
            Memory.putDouble(result, compute(Memory.getDouble(left), Memory.getDouble(right)));
        }
    }
}
