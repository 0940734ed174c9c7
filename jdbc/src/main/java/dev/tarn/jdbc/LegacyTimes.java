package dev.tarn.jdbc;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Converts {@code java.sql}'s dates and times, whose fields are read in a calendar's zone or else the JVM's. */
final class LegacyTimes {
    private LegacyTimes() {}

    static LocalDate fromDate(Date date, @Nullable Calendar calendar) {
        return fromTimestamp(new Timestamp(date.getTime()), calendar).toLocalDate();
    }

    static LocalTime fromTime(Time time, @Nullable Calendar calendar) {
        return fromTimestamp(new Timestamp(time.getTime()), calendar).toLocalTime();
    }

    static LocalDateTime fromTimestamp(Timestamp timestamp, @Nullable Calendar calendar) {
        Calendar fields = gregorian(calendar);
        fields.setTimeInMillis(timestamp.getTime());
        int year = fields.get(Calendar.YEAR);
        return LocalDateTime.of(
                fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                timestamp.getNanos());
    }

    static Date toDate(LocalDate date, @Nullable Calendar calendar) {
        return new Date(toTimestamp(date.atStartOfDay(), calendar).getTime());
    }

    static Time toTime(LocalTime time, @Nullable Calendar calendar) {
        return new Time(toTimestamp(time.atDate(LocalDate.EPOCH), calendar).getTime());
    }

    static Timestamp toTimestamp(LocalDateTime dateTime, @Nullable Calendar calendar) {
        if (calendar == null) {
            return Timestamp.valueOf(dateTime);
        }
        Calendar fields = gregorian(calendar);
        fields.clear();
        fields.set(
                dateTime.getYear(),
                dateTime.getMonthValue() - 1,
                dateTime.getDayOfMonth(),
                dateTime.getHour(),
                dateTime.getMinute(),
                dateTime.getSecond());
        Timestamp timestamp = new Timestamp(fields.getTimeInMillis());
        timestamp.setNanos(dateTime.getNano());
        return timestamp;
    }

    private static Calendar gregorian(@Nullable Calendar calendar) {
        return new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
    }
}
