package dev.tarn.core.type;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Signed 128-bit integers held as two longs, so that exact decimal arithmetic allocates nothing. */
public final class Int128 {
    private Int128() {}

    /** The high half of a sum, whose low half is {@code leftLow + rightLow}. It may wrap around. */
    public static long addHigh(long leftLow, long leftHigh, long rightLow, long rightHigh) {
        long carry = ((leftLow & rightLow) | ((leftLow | rightLow) & ~(leftLow + rightLow))) >>> 63;
        return leftHigh + rightHigh + carry;
    }

    public static boolean fitsLong(long low, long high) {
        return high == low >> 63;
    }

    public static int compare(long leftLow, long leftHigh, long rightLow, long rightHigh) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    public static BigInteger toBigInteger(long low, long high) {
        return fitsLong(low, high)
                ? BigInteger.valueOf(low)
                : new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    /** The high half of a number, whose low half is its {@code longValue}. */
    public static long high(BigInteger number) {
        return number.shiftRight(64).longValue();
    }
}
