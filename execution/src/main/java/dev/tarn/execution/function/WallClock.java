package dev.tarn.execution.function;

import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static dev.tarn.core.type.Values.MICROS_PER_SECOND;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Converts the values of a date or time type to what a clock on the wall shows, in microseconds since 1970, and back. */
final class WallClock {
    private final Kind kind;
    private final ZoneId zone;
    /** Whether the offset is not always {@link #offset}. */
    private final boolean shifts;

    private final long offset;

    WallClock(Type type, ZoneId sessionZone) {
        kind = type.kind();
        zone = kind == Kind.TIMESTAMP_TZ ? type.zoneOr(sessionZone).normalized() : ZoneOffset.UTC;
        shifts = !(zone instanceof ZoneOffset);
        offset = zone instanceof ZoneOffset fixed ? fixed.getTotalSeconds() * MICROS_PER_SECOND : 0;
    }

    long read(long value) {
        if (kind == Kind.DATE) {
            return Math.multiplyExact(value, MICROS_PER_DAY);
        }
        return Math.addExact(value, shifts ? zoned(value).getOffset().getTotalSeconds() * MICROS_PER_SECOND : offset);
    }

    /** The days since 1970 on the wall's calendar. */
    long day(long value) {
        return kind == Kind.DATE ? value : Math.floorDiv(read(value), MICROS_PER_DAY);
    }

    long timeOfDay(long value) {
        return Math.floorMod(read(value), MICROS_PER_DAY);
    }

    /** A time that the zone skips moves forward; one that it repeats is the earlier. */
    long valueOf(long wall) {
        return switch (kind) {
            case DATE -> Math.floorDiv(wall, MICROS_PER_DAY);
            case TIME -> Math.floorMod(wall, MICROS_PER_DAY);
            default ->
                shifts
                        ? Values.toMicros(Values.toDateTime(wall).atZone(zone).toInstant())
                        : Math.subtractExact(wall, offset);
        };
    }

    /** The value after this much time has passed. */
    long elapse(long value, long micros) {
        return kind == Kind.TIMESTAMP_TZ ? Math.addExact(value, micros) : valueOf(Math.addExact(read(value), micros));
    }

    /** The time that passes between two values. */
    long elapsed(long from, long to) {
        return kind == Kind.DATE ? read(to - from) : Math.subtractExact(to, from);
    }

    long addMonths(long value, long months) {
        return at(Calendar.addMonths(day(value), months), timeOfDay(value));
    }

    long at(long day, long timeOfDay) {
        return valueOf(Math.addExact(Math.multiplyExact(day, MICROS_PER_DAY), timeOfDay));
    }

    /** A value with no zone is given UTC, whose clock never shifts. */
    ZonedDateTime zoned(long value) {
        return Values.toInstant(kind == Kind.DATE ? read(value) : value).atZone(zone);
    }
}
