package dev.tarn.core.text;

import static dev.tarn.core.type.Values.MICROS_PER_DAY;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of dates, times and intervals. */
final class TemporalText {
    private static final String CLOCK =
            "(?<hour>\\d{1,2}):(?<minute>\\d{1,2})(?::(?<second>\\d{1,2})(?:\\.(?<fraction>\\d{1,12}))?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern TIMESTAMP =
            Pattern.compile("(?<year>[+-]?\\d{4,6})-(?<month>\\d{1,2})-(?<day>\\d{1,2})" + "(?:[ T]" + CLOCK
                    + " ?(?<zone>[A-Za-z+-][\\w/:+-]*)?)?");

    private TemporalText() {}

    static String format(Kind kind, long value, ZoneId zone) {
        String sign = value < 0 ? "-" : "";
        return switch (kind) {
            case DATE -> LocalDate.ofEpochDay(value).toString();
            case TIME -> formatTime(value);
            case TIMESTAMP -> format(Values.toDateTime(value));
            case TIMESTAMP_TZ -> {
                ZonedDateTime zoned = Values.toInstant(value).atZone(zone);
                ZoneOffset offset = zoned.getOffset();
                yield format(zoned.toLocalDateTime()) + (offset.equals(ZoneOffset.UTC) ? "+00:00" : offset);
            }
            case INTERVAL_YEAR_MONTH -> sign + Math.abs(value / 12) + "-" + Math.abs(value % 12);
            case INTERVAL_DAY_SECOND ->
                sign + Math.abs(value / MICROS_PER_DAY) + " " + formatTime(Math.abs(value % MICROS_PER_DAY));
            default -> throw new IllegalArgumentException(kind + " is not temporal");
        };
    }

    /** A zone in the text of a plain TIMESTAMP moves it to UTC. A DATE takes a time of midnight, and no other. */
    static @Nullable Long parse(Kind kind, String text, ZoneId zone) {
        Matcher fields = (kind == Kind.TIME ? TIME : TIMESTAMP).matcher(text);
        if (!fields.matches()) {
            return null;
        }
        try {
            long time = parseTime(fields);
            if (kind == Kind.TIME) {
                return time % MICROS_PER_DAY;
            }
            LocalDate date = LocalDate.of(number(fields, "year"), number(fields, "month"), number(fields, "day"));
            if (kind == Kind.DATE) {
                return time == 0 ? date.toEpochDay() : null;
            }
            String named = fields.group("zone");
            ZoneId at = named != null ? ZoneId.of(named) : kind == Kind.TIMESTAMP_TZ ? zone : ZoneOffset.UTC;
            return Values.toMicros(
                    date.atStartOfDay().plusNanos(time * 1000).atZone(at).toInstant());
        } catch (DateTimeException | ArithmeticException outOfRange) {
            return null;
        }
    }

    private static String format(LocalDateTime dateTime) {
        return dateTime.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(dateTime);
    }

    private static String formatTime(long micros) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * 1000));
    }

    /** Rounds to microseconds. */
    private static long parseTime(Matcher fields) {
        LocalTime time = LocalTime.of(number(fields, "hour"), number(fields, "minute"), number(fields, "second"));
        String fraction = fields.group("fraction");
        long tenthsOfMicros = fraction == null ? 0 : Long.parseLong((fraction + "000000").substring(0, 7));
        return time.toNanoOfDay() / 1000 + (tenthsOfMicros + 5) / 10;
    }

    private static int number(Matcher fields, String name) {
        String digits = fields.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
