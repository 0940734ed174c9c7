package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofDouble;
import static dev.tarn.execution.function.kernel.Kernels.ofLong;
import static dev.tarn.execution.function.kernel.Kernels.ofLongs;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;
import static dev.tarn.execution.function.kernel.Kernels.ofSlots;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Int128;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Row;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;

/** Functions that keep the kind of number that they are given. */
enum NumberFunction implements ScalarFunction {
    ABS("number -> number", "The absolute value."),
    SIGN("number -> number", "-1, 0 or 1."),
    CEIL("number -> number", "The nearest whole number that is not less."),
    CEILING(CEIL.overloads, "The same as `ceil`."),
    FLOOR("number -> number", "The nearest whole number that is not greater."),
    ROUND(
            "number, bigint? -> number",
            "Rounds to some decimal places, which may be negative. Halves go away from zero."),
    TRUNCATE("number, bigint? -> number", "Cuts to some decimal places, towards zero."),
    MOD(Arithmetic.MODULUS.overloads(), "The remainder, with the sign of the dividend."),
    RANDOM(
            "-> double | int, int? -> int",
            "A DOUBLE from 0 to 1, or an integer from 0 or a lower bound. The upper bound is left out."),
    RAND(RANDOM.overloads, "The same as `random`."),
    BIT_COUNT("bigint, bigint -> bigint", "The set bits of a number, taken as a signed one of 2 to 64 bits."),
    BITWISE_AND("bigint, bigint -> bigint", "The bits that are set in both."),
    BITWISE_OR("bigint, bigint -> bigint", "The bits that are set in either."),
    BITWISE_XOR("bigint, bigint -> bigint", "The bits that are set in just one."),
    BITWISE_NOT("bigint -> bigint", "All bits inverted."),
    BITWISE_LEFT_SHIFT("int, bigint -> int", "Shifts left within the type's width."),
    BITWISE_RIGHT_SHIFT("int, bigint -> int", "Shifts right within the type's width, filling with zeros."),
    BITWISE_RIGHT_SHIFT_ARITHMETIC("int, bigint -> int", "Shifts right, keeping the sign.");

    private final String overloads;
    private final String description;

    NumberFunction(String overloads, String description) {
        this.overloads = overloads;
        this.description = description;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Type returnType(Signature declared) {
        Type type = declared.returnType();
        if (type.kind() != Kind.DECIMAL) {
            return type;
        }
        return switch (this) {
            case ABS -> type;
            case SIGN -> Type.decimal(1, 0);
            case MOD -> Arithmetic.MODULUS.returnType(declared);
            default ->
                Rounding.resultType(
                        roundingMode(), type, declared.argumentTypes().size() > 1);
        };
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case ABS -> call.result().isFloating() ? ofDouble(Math::abs) : absolute(call.result());
            case SIGN -> call.result().isFloating() ? ofDouble(Math::signum) : sign(call.argument(0));
            case CEIL, CEILING, FLOOR, ROUND, TRUNCATE -> Rounding.bind(roundingMode(), call);
            case MOD -> Arithmetic.MODULUS.bind(call);
            case RANDOM, RAND -> ofRows(NumberFunction::random);
            case BIT_COUNT -> ofLongs(NumberFunction::bitCount);
            case BITWISE_AND -> ofLongs((left, right) -> left & right);
            case BITWISE_OR -> ofLongs((left, right) -> left | right);
            case BITWISE_XOR -> ofLongs((left, right) -> left ^ right);
            case BITWISE_NOT -> ofLong(value -> ~value);
            case BITWISE_LEFT_SHIFT, BITWISE_RIGHT_SHIFT, BITWISE_RIGHT_SHIFT_ARITHMETIC -> shift(call.result());
        };
    }

    private RoundingMode roundingMode() {
        return switch (this) {
            case CEIL, CEILING -> RoundingMode.CEILING;
            case FLOOR -> RoundingMode.FLOOR;
            case TRUNCATE -> RoundingMode.DOWN;
            default -> RoundingMode.HALF_UP;
        };
    }

    private static Kernel absolute(Type type) {
        Decimals numbers = new Decimals(type);
        return ofSlots((slot, unused, result) -> {
            if (!numbers.fitsLong(slot) || !numbers.trySet(result, Math.abs(Memory.getLong(slot)), 0)) {
                numbers.set(result, numbers.get(slot).abs());
            }
        });
    }

    private static Kernel sign(Type type) {
        Decimals numbers = new Decimals(type);
        return ofSlots((slot, unused, result) ->
                Memory.putLong(result, Integer.signum(Int128.compare(Memory.getLong(slot), numbers.high(slot), 0, 0))));
    }

    private static long bitCount(long value, long bits) {
        if (bits < 2 || bits > Long.SIZE || (value >> (bits - 1)) != (value >> 63)) {
            throw Failures.invalidArgument(
                    "bit_count takes 2 to 64 bits that hold the number, not " + bits + " for " + value);
        }
        return Long.bitCount(value << (Long.SIZE - bits));
    }

    private static void random(Row row) {
        if (row.argumentCount() == 0) {
            row.setDouble(ThreadLocalRandom.current().nextDouble());
            return;
        }
        long from = row.argumentCount() == 1 ? 0 : row.getLong(0);
        long to = row.getLong(row.argumentCount() - 1);
        if (from >= to) {
            throw Failures.invalidArgument("random needs a bound greater than " + from + ", not " + to);
        }
        row.setLong(ThreadLocalRandom.current().nextLong(from, to));
    }

    /** Shifts within the type's own width, by moving the value to the top of the word and back. */
    private Kernel shift(Type type) {
        int spare = Long.numberOfLeadingZeros(type.maxInteger()) - 1;
        return ofLongs((value, distance) -> {
            if (distance < 0) {
                throw Failures.invalidArgument("Cannot shift by a negative number of bits: " + distance);
            }
            if (this == BITWISE_RIGHT_SHIFT_ARITHMETIC) {
                return value >> Math.min(distance, Long.SIZE - 1);
            }
            long top = value << spare;
            return distance >= Long.SIZE
                    ? 0
                    : (this == BITWISE_LEFT_SHIFT ? top << distance : top >>> distance) >> spare;
        });
    }
}
