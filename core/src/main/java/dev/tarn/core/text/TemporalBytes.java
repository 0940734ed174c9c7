package dev.tarn.core.text;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static dev.tarn.core.text.NumberBytes.parseDigits;
import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static dev.tarn.core.type.Values.MICROS_PER_SECOND;

import dev.tarn.core.memory.Memory;
import java.time.Year;

/** Reads the common spellings of dates and times without allocating, and declines as {@link NumberBytes} does. */
public final class TemporalBytes {
    private static final int DATE_LENGTH = "2024-12-31".length();
    private static final int SECONDS_LENGTH = "23:59:59".length();
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final int[] MICROS_PER_UNIT = {1_000_000, 100_000, 10_000, 1_000, 100, 10, 1};
    private static final long DAYS_BEFORE_1970 = 719_162;

    private TemporalBytes() {}

    /** Declines a day that the years 1 to 9999 do not have. */
    public static long epochDay(long year, long month, long day) {
        if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1) {
            return DECLINED;
        }
        int leapDay = Year.isLeap(year) ? 1 : 0;
        long dayOfYear = DAYS_BEFORE_MONTH[(int) month - 1] + (month > 2 ? leapDay : 0) + day;
        if (dayOfYear > DAYS_BEFORE_MONTH[(int) month] + (month >= 2 ? leapDay : 0)) {
            return DECLINED;
        }
        long past = year - 1;
        return past * 365 + past / 4 - past / 100 + past / 400 + dayOfYear - 1 - DAYS_BEFORE_1970;
    }

    /** {@code 2024-12-31}, as days. */
    public static long parseDate(long address, int length) {
        if (length != DATE_LENGTH || Memory.getByte(address + 4) != '-' || Memory.getByte(address + 7) != '-') {
            return DECLINED;
        }
        return epochDay(parseDigits(address, 4), parseDigits(address + 5, 2), parseDigits(address + 8, 2));
    }

    /** {@code 9:30}, {@code 09:30:59}, or that with up to six decimals, as microseconds. */
    public static long parseTime(long address, int length) {
        int hourLength = length > 1 && Memory.getByte(address + 1) == ':' ? 1 : 2;
        long aligned = address + hourLength - 2;
        int alignedLength = length - hourLength + 2;
        if (alignedLength < 5 || Memory.getByte(aligned + 2) != ':') {
            return DECLINED;
        }
        long hour = parseDigits(address, hourLength);
        long minute = parseDigits(aligned + 3, 2);
        long micros = alignedLength == 5 ? 0 : parseSeconds(aligned, alignedLength);
        if ((hour | minute | micros) < 0 || hour > 23 || minute > 59) {
            return DECLINED;
        }
        return (hour * 60 + minute) * 60 * MICROS_PER_SECOND + micros;
    }

    /** A date, alone or with a time after a space or a T, as microseconds on a wall clock. */
    public static long parseTimestamp(long address, int length) {
        long day = parseDate(address, Math.min(length, DATE_LENGTH));
        if (day == DECLINED) {
            return DECLINED;
        }
        if (length == DATE_LENGTH) {
            return day * MICROS_PER_DAY;
        }
        byte separator = Memory.getByte(address + DATE_LENGTH);
        long time = parseTime(address + DATE_LENGTH + 1, length - DATE_LENGTH - 1);
        return time == DECLINED || (separator != ' ' && separator != 'T') ? DECLINED : day * MICROS_PER_DAY + time;
    }

    private static long parseSeconds(long time, int length) {
        int places = Math.max(length - SECONDS_LENGTH - 1, 0);
        if (length < SECONDS_LENGTH || places >= MICROS_PER_UNIT.length || Memory.getByte(time + 5) != ':') {
            return DECLINED;
        }
        long second = parseDigits(time + 6, 2);
        long fraction = 0;
        if (length > SECONDS_LENGTH) {
            long point = time + SECONDS_LENGTH;
            fraction = Memory.getByte(point) == '.' ? parseDigits(point + 1, places) : DECLINED;
        }
        return (second | fraction) < 0 || second > 59
                ? DECLINED
                : second * MICROS_PER_SECOND + fraction * MICROS_PER_UNIT[places];
    }
}
