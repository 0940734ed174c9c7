package dev.tarn.storage.text.infer;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static dev.tarn.core.text.NumberBytes.parseDigits;
import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static dev.tarn.core.type.Values.MICROS_PER_SECOND;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.TemporalBytes;
import dev.tarn.storage.text.ByteSearch;

/**
 * The dates and times that inference believes in. A date is three numbers parted by {@code -}, {@code /} or {@code .},
 * with a year of four digits first or last. Each method takes trimmed text, and gives {@code DECLINED} for any other.
 */
public final class DateSpelling {
    /** Of a date that ends in its year. */
    public enum Order {
        /** Admits only the dates that read the same both ways. */
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    private static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    private static final int MICROSECONDS_LENGTH = "23:59:59.999999".length();

    private DateSpelling() {}

    static long date(long start, long end, Order order) {
        long firstEnd = endOfDigits(start, end);
        long secondEnd = endOfDigits(firstEnd + 1, end);
        if (secondEnd >= end) {
            return DECLINED;
        }
        byte separator = Memory.getByte(firstEnd);
        if (Memory.getByte(secondEnd) != separator || (separator != '-' && separator != '/' && separator != '.')) {
            return DECLINED;
        }
        long first = number(start, firstEnd);
        long second = secondEnd - firstEnd <= 3 ? number(firstEnd + 1, secondEnd) : DECLINED;
        long third = number(secondEnd + 1, end);
        if (firstEnd - start == 4 && end - secondEnd <= 3) {
            return TemporalBytes.epochDay(first, second, third);
        }
        if (firstEnd - start > 2 || end - secondEnd != 5 || (order == Order.UNKNOWN && first != second)) {
            return DECLINED;
        }
        return order == Order.DAY_FIRST
                ? TemporalBytes.epochDay(third, second, first)
                : TemporalBytes.epochDay(third, first, second);
    }

    /** A time needs its seconds, since {@code 12:30} may as well be a score or a length. */
    static long time(long start, long end) {
        return end - start < "0:00:00".length() ? DECLINED : clock(start, end);
    }

    /** With a zone, the text must end in {@code Z} or an offset. Without, it must not, and may be only a date. */
    static long timestamp(long start, long end, Order order, boolean zoned) {
        long dateEnd = ByteSearch.indexOf(start, end, ' ', 'T');
        long day = date(start, dateEnd, order);
        if (day == DECLINED || dateEnd == end) {
            return day == DECLINED || zoned ? DECLINED : day * MICROS_PER_DAY;
        }
        long clockEnd = dateEnd + 1;
        while (clockEnd < end && isOfClock(Memory.getByte(clockEnd))) {
            clockEnd++;
        }
        long time = clock(dateEnd + 1, clockEnd);
        long suffix = clockEnd < end && Memory.getByte(clockEnd) == ' ' ? clockEnd + 1 : clockEnd;
        long shift = zoned ? toUtc(suffix, end) : suffix == end ? 0 : toHourOfDay(time, suffix, end);
        return time == DECLINED || shift == DECLINED ? DECLINED : day * MICROS_PER_DAY + time + shift;
    }

    /** Digits past the microsecond would be lost, unless they are zeros. */
    private static long clock(long start, long end) {
        long last = end;
        while (last - start > MICROSECONDS_LENGTH && Memory.getByte(last - 1) == '0') {
            last--;
        }
        return TemporalBytes.parseTime(start, (int) (last - start));
    }

    private static long toHourOfDay(long time, long suffix, long end) {
        long hour = time / MICROS_PER_HOUR;
        int half = Memory.getByte(suffix) | 0x20;
        if (end - suffix != 2 || (Memory.getByte(suffix + 1) | 0x20) != 'm' || (half != 'a' && half != 'p')) {
            return DECLINED;
        }
        return hour < 1 || hour > 12 ? DECLINED : (hour % 12 + (half == 'p' ? 12 : 0) - hour) * MICROS_PER_HOUR;
    }

    /** Reads {@code Z}, {@code +01}, {@code +0130} and {@code +01:30}. */
    private static long toUtc(long suffix, long end) {
        long length = end - suffix;
        byte sign = Memory.getByte(suffix);
        if (length == 1 && sign == 'Z') {
            return 0;
        }
        boolean hasMinutes = length == 5 || (length == 6 && Memory.getByte(suffix + 3) == ':');
        if ((sign != '+' && sign != '-') || (length != 3 && !hasMinutes)) {
            return DECLINED;
        }
        long hours = parseDigits(suffix + 1, 2);
        long minutes = hasMinutes ? parseDigits(end - 2, 2) : 0;
        if ((hours | minutes) < 0 || hours > 18 || minutes > 59) {
            return DECLINED;
        }
        return (hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE) * (sign == '+' ? -1 : 1);
    }

    private static boolean isOfClock(byte character) {
        return NumberSpelling.isDigit(character) || character == ':' || character == '.';
    }

    private static long endOfDigits(long start, long end) {
        long at = start;
        while (at < end && NumberSpelling.isDigit(Memory.getByte(at))) {
            at++;
        }
        return at;
    }

    private static long number(long start, long end) {
        return parseDigits(start, (int) (end - start));
    }
}
