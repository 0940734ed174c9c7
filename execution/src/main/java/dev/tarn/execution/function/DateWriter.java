package dev.tarn.execution.function;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Bytes;
import dev.tarn.execution.function.kernel.Row;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes dates by a pattern, through a buffer that it reuses. */
final class DateWriter {
    private final WallClock clock;
    private final ZoneId zone;
    private byte[] text = new byte[32];
    private int length;
    private long value;
    private long day;
    private long timeOfDay;
    /** The pattern that wrote the text, if it read no clock. Rows of a log mostly share their day with the one before. */
    private @Nullable DatePattern forWholeDay;

    DateWriter(WallClock clock, ZoneId zone) {
        this.clock = clock;
        this.zone = zone;
    }

    /** Sets the row's result to the text of its first argument. */
    void format(DatePattern pattern, Row row) {
        value = row.getLong(0);
        long dayBefore = day;
        day = clock.day(value);
        if (day != dayBefore || !pattern.equals(forWholeDay)) {
            timeOfDay = clock.timeOfDay(value);
            length = 0;
            forWholeDay = pattern;
            for (int i = 0; i < pattern.elements().size(); i++) {
                pattern.elements().get(i).write(this);
            }
        }
        Memory.copy(text, 0, row.allocate(length), length);
    }

    long get(DateField field) {
        forWholeDay = field.isOfClock() ? null : forWholeDay;
        return field.of(day, timeOfDay);
    }

    /** A value that has no zone is taken to be in the session's. */
    ZonedDateTime zoned() {
        forWholeDay = null;
        return clock.zoned(value).withZoneSameLocal(zone);
    }

    void append(Bytes bytes) {
        int start = extend(bytes.length());
        System.arraycopy(bytes.array(), 0, text, start, bytes.length());
    }

    void append(long number, int width) {
        if (number < 0) {
            append(Bytes.of("-"));
        }
        int start = extend(Math.max(width, Decimals.countDigits(number)));
        long rest = Math.abs(number);
        for (int i = length - 1; i >= start; i--, rest /= 10) {
            text[i] = (byte) ('0' + rest % 10);
        }
    }

    /** Returns where the new bytes start. */
    private int extend(int count) {
        length += count;
        if (length > text.length) {
            text = Arrays.copyOf(text, 2 * length);
        }
        return length - count;
    }
}
