package dev.tarn.storage.text.infer;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static dev.tarn.core.text.NumberBytes.hasLeadingZero;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.NumberBytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Dialect;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The numbers that inference believes in: those that lose nothing by being read. {@code 007} and {@code +4930123} are
 * codes, not numbers. The text is trimmed and not empty; the mark is the decimal separator.
 */
final class NumberSpelling {
    private static final int BIGINT_DIGITS = 19;
    private static final int MAX_LENGTH = 400;
    private static final Pattern NUMBER = Pattern.compile("-?([0-9]+\\.?[0-9]*|\\.[0-9]+)(e[+-]?[0-9]{1,3})?");

    private NumberSpelling() {}

    static boolean parseInteger(long address, int length, FlatVector target, int row) {
        long value = NumberBytes.parseLong(address, length);
        if (value == DECLINED) {
            int sign = signLength(address);
            if (length - sign != BIGINT_DIGITS) {
                return false;
            }
            long tens = NumberBytes.parseDigits(address + sign, BIGINT_DIGITS - 1);
            long units = NumberBytes.parseDigits(address + length - 1, 1);
            long magnitude = tens * 10 + units;
            if ((tens | units) < 0 || Long.compareUnsigned(magnitude, Long.MAX_VALUE + sign) > 0) {
                return false;
            }
            value = sign == 0 ? magnitude : -magnitude;
        }
        target.setLong(row, value);
        return !hasLeadingZero(address, length);
    }

    static boolean parseDouble(long address, int length, int mark, FlatVector target, int row) {
        if (hasLeadingZero(address, length)) {
            return false;
        }
        double value = NumberBytes.parseDouble(address, length, (byte) mark, true);
        if (Double.isNaN(value)) {
            return length <= MAX_LENGTH && parseRareDouble(withPoint(address, length, mark), target, row);
        }
        target.setDouble(row, value);
        return true;
    }

    static boolean parseDecimal(long address, int length, int mark, FlatVector target, int row) {
        Type type = target.type();
        int places = places(address, length, mark);
        if (places < 0
                || places > type.scale()
                || wholeDigits(address, length, mark) > type.precision() - type.scale()) {
            return false;
        }
        target.set(
                row,
                new BigDecimal(withPoint(address, length, mark))
                        .setScale(type.scale())
                        .unscaledValue());
        return true;
    }

    /** The digits after the mark, or -1 unless the text is a decimal with no exponent. */
    static int places(long address, int length, int mark) {
        int sign = signLength(address);
        int markAt = -1;
        for (int i = sign; i < length; i++) {
            byte character = Memory.getByte(address + i);
            if (character == mark && markAt < 0) {
                markAt = i;
            } else if (!isDigit(character)) {
                return -1;
            }
        }
        if (length - sign == (markAt < 0 ? 0 : 1) || hasLeadingZero(address, length)) {
            return -1;
        }
        return markAt < 0 ? 0 : length - markAt - 1;
    }

    static int wholeDigits(long address, int length, int mark) {
        return (int) (ByteSearch.indexOf(address, address + length, mark, Dialect.NONE) - address)
                - signLength(address);
    }

    /** Whether the mark in a number such as {@code 1.234} could be a thousands separator. */
    static boolean looksGrouped(long address, int length, int mark) {
        int whole = wholeDigits(address, length, mark);
        return places(address, length, mark) == 3
                && whole >= 1
                && whole <= 3
                && Memory.getByte(address + signLength(address)) != '0';
    }

    /** The text with a point for its mark. A point that is not the mark is spoilt, so that it cannot pass for one. */
    static String withPoint(long address, int length, int mark) {
        String text = new String(Memory.toArray(address, length), ISO_8859_1);
        return mark == '.' ? text : text.replace('.', '?').replace((char) mark, '.');
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean parseRareDouble(String written, FlatVector target, int row) {
        String text = written.toLowerCase(Locale.ROOT);
        switch (text) {
            case "nan" -> target.setDouble(row, Double.NaN);
            case "inf", "infinity" -> target.setDouble(row, Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> target.setDouble(row, Double.NEGATIVE_INFINITY);
            default -> {
                if (!NUMBER.matcher(text).matches()) {
                    return false;
                }
                double value = Double.parseDouble(text);
                target.setDouble(row, value);
                return Double.isFinite(value) && givesBack(value, new BigDecimal(text).stripTrailingZeros());
            }
        }
        return true;
    }

    /** Whether the double, printed to as many digits as the number has, is that number. */
    private static boolean givesBack(double value, BigDecimal number) {
        BigDecimal error = new BigDecimal(value).subtract(number).abs();
        return error.add(error).compareTo(number.ulp()) <= 0;
    }

    private static int signLength(long address) {
        return Memory.getByte(address) == '-' ? 1 : 0;
    }
}
