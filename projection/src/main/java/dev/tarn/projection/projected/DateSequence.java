package dev.tarn.projection.projected;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/**
 * The times start + n × step, up to and with the end. They are times on a wall clock, so a day has the same hours whether
 * or not daylight saving begins or ends in it.
 */
final class DateSequence {
    private final LocalDateTime start;
    private final long interval;
    private final ChronoUnit unit;
    private final long last;

    /** The start must not be after the end. */
    DateSequence(LocalDateTime start, LocalDateTime end, long interval, ChronoUnit unit) {
        this.start = start;
        this.interval = interval;
        this.unit = unit;
        // From 31 January, a month on is 29 February, though less than a whole month lies between them.
        long units = unit.between(start, end);
        this.last = (start.plus(units + 1, unit).isAfter(end) ? units : units + 1) / interval;
    }

    long last() {
        return last;
    }

    LocalDateTime time(long index) {
        return start.plus(index * interval, unit);
    }

    /** The first index at or after the time; past the last if there is none. */
    long ceiling(LocalDateTime time) {
        long index = Math.min(Math.max(unit.between(start, time) / interval, 0), last + 1);
        while (index <= last && time(index).isBefore(time)) {
            index++;
        }
        return index;
    }

    /** The first index that a pattern does not cut to the same time as this one. */
    long nextDistinct(long index, FolderPattern pattern) {
        return ceiling(pattern.cut(time(index)).plus(1, pattern.precision()));
    }

    /** Whether the sequence has a time in the period that starts here. */
    boolean reaches(LocalDateTime from, ChronoUnit period) {
        long index = ceiling(from);
        return index <= last && time(index).isBefore(from.plus(1, period));
    }
}
