package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Pages;
import dev.tarn.core.type.Int128;
import java.math.BigInteger;

/** One conversion of a row of slots, in place. A value that does not fit is an {@link ArithmeticException}. */
@FunctionalInterface
interface Step {
    /**
     * There is room for 16 bytes a slot.
     *
     * @param text memory for strings that the step makes
     */
    void apply(long slots, int count, Pages text);

    static Step zeroExtendInt() {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 8L * count; slot += 8) {
                Memory.putLong(slot, Memory.getLong(slot) & 0xFFFFFFFFL);
            }
        };
    }

    static Step multiply(long factor) {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 8L * count; slot += 8) {
                Memory.putLong(slot, Math.multiplyExact(Memory.getLong(slot), factor));
            }
        };
    }

    static Step nanosToMicros() {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 8L * count; slot += 8) {
                Memory.putLong(slot, Math.floorDiv(Memory.getLong(slot), 1000));
            }
        };
    }

    static Step checkRange(long least, long greatest) {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 8L * count; slot += 8) {
                long value = Memory.getLong(slot);
                checkFits(value >= least && value <= greatest);
            }
        };
    }

    /** From integers that the floating type holds exactly. */
    static Step toFloating(boolean single) {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 8L * count; slot += 8) {
                long value = Memory.getLong(slot);
                double converted = single ? (double) (float) value : (double) value;
                checkFits((long) converted == value && value != Long.MAX_VALUE);
                Memory.putDouble(slot, converted);
            }
        };
    }

    static Step longToInt128(boolean signed) {
        return (slots, count, text) -> {
            for (int i = count - 1; i >= 0; i--) {
                long value = Memory.getLong(slots + 8L * i);
                Memory.putLong(slots + 16L * i, value);
                Memory.putLong(slots + 16L * i + 8, signed ? value >> 63 : 0);
            }
        };
    }

    static Step int128ToLong() {
        return (slots, count, text) -> {
            for (int i = 0; i < count; i++) {
                long low = Memory.getLong(slots + 16L * i);
                checkFits(Memory.getLong(slots + 16L * i + 8) == low >> 63);
                Memory.putLong(slots + 8L * i, low);
            }
        };
    }

    /** Accepts the 128-bit integers of at most that many digits. */
    static Step checkDigits(int digits) {
        BigInteger limit = BigInteger.TEN.pow(digits);
        long limitLow = limit.longValue();
        long limitHigh = Int128.high(limit);
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 16L * count; slot += 16) {
                long low = Memory.getLong(slot);
                long high = Memory.getLong(slot + 8);
                if (high < 0) {
                    low = -low;
                    high = low == 0 ? -high : ~high;
                }
                checkFits(high == limitHigh ? Long.compareUnsigned(low, limitLow) < 0 : high >= 0 && high < limitHigh);
            }
        };
    }

    /** By a positive factor. The products must be known to fit. */
    static Step multiplyInt128(long factor) {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 16L * count; slot += 16) {
                long low = Memory.getLong(slot);
                long carry = Math.multiplyHigh(low, factor) + ((low >> 63) & factor);
                Memory.putLong(slot, low * factor);
                Memory.putLong(slot + 8, Memory.getLong(slot + 8) * factor + carry);
            }
        };
    }

    /** From views of numbers in two's complement. */
    static Step bigEndianToInt128() {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 16L * count; slot += 16) {
                long address = Memory.getLong(slot);
                int length = (int) Memory.getLong(slot + 8);
                for (; length > 16; address++, length--) {
                    checkFits(Memory.getByte(address) == Memory.getByte(address + 1) >> 7);
                }
                long first = length == 0 ? 0 : Long.reverseBytes(Memory.getLong(address)) >> (-8 * length);
                boolean wide = length > 8;
                Memory.putLong(slot, wide ? Long.reverseBytes(Memory.getLong(address + length - 8)) : first);
                Memory.putLong(slot + 8, wide ? first : first >> 63);
            }
        };
    }

    /** From views of half-precision floats. */
    static Step float16ToDouble() {
        return (slots, count, text) -> {
            for (int i = 0; i < count; i++) {
                int bits = Memory.getShort(Memory.getLong(slots + 16L * i));
                int exponent = (bits >> 10) & 0x1F;
                int fraction = bits & 0x3FF;
                double magnitude = switch (exponent) {
                    case 0 -> Math.scalb((double) fraction, -24);
                    case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                    default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
                };
                Memory.putDouble(slots + 8L * i, bits < 0 && !Double.isNaN(magnitude) ? -magnitude : magnitude);
            }
        };
    }

    /** From views of 16 bytes to views of their usual 36 characters. */
    static Step uuidToText() {
        return (slots, count, text) -> {
            for (long slot = slots; slot < slots + 16L * count; slot += 16) {
                long from = Memory.getLong(slot);
                long to = text.allocate(36);
                Memory.putLong(slot, to);
                Memory.putLong(slot + 8, 36);
                for (int i = 0; i < 16; i++) {
                    if (i == 4 || i == 6 || i == 8 || i == 10) {
                        Memory.putByte(to++, (byte) '-');
                    }
                    int value = Memory.getByte(from + i);
                    Memory.putByte(to++, (byte) Character.forDigit((value >> 4) & 0xF, 16));
                    Memory.putByte(to++, (byte) Character.forDigit(value & 0xF, 16));
                }
            }
        };
    }

    private static void checkFits(boolean fits) {
        if (!fits) {
            throw new ArithmeticException();
        }
    }
}
