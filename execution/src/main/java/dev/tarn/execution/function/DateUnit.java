package dev.tarn.execution.function;

import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static dev.tarn.core.type.Values.MICROS_PER_SECOND;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The units of date_trunc, date_add and date_diff. Those below a day measure time passed, the rest the calendar. */
enum DateUnit {
    MICROSECOND(1, 0),
    MILLISECOND(1000, 0),
    SECOND(MICROS_PER_SECOND, 0),
    MINUTE(DateField.MICROS_PER_MINUTE, 0),
    HOUR(DateField.MICROS_PER_HOUR, 0),
    DAY(MICROS_PER_DAY, 0),
    WEEK(7 * MICROS_PER_DAY, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12);

    private final long micros;
    private final int months;

    DateUnit(long micros, int months) {
        this.micros = micros;
        this.months = months;
    }

    static DateUnit parse(String name, Type type) {
        List<String> names = new ArrayList<>();
        for (DateUnit unit : values()) {
            if (type.kind() != (unit.isBelowDay() ? Kind.DATE : Kind.TIME)) {
                if (unit.name().equalsIgnoreCase(name)) {
                    return unit;
                }
                names.add(unit.name().toLowerCase(Locale.ROOT));
            }
        }
        throw Failures.invalidArgument(
                Failures.quote(name) + " is not a unit of a " + type + ". The units are " + String.join(", ", names));
    }

    long truncate(WallClock clock, long value) {
        if (isBelowDay()) {
            return Math.subtractExact(value, Math.floorMod(clock.read(value), micros));
        }
        long day = clock.day(value);
        if (months > 0) {
            return clock.at(Calendar.firstDay(Math.floorDiv(Calendar.monthIndex(day), months) * months), 0);
        }
        return clock.at(this == WEEK ? day - Calendar.dayOfWeek(day) + 1 : day, 0);
    }

    long add(WallClock clock, long value, long count) {
        if (months > 0) {
            return clock.addMonths(value, Math.multiplyExact(count, months));
        }
        long amount = Math.multiplyExact(count, micros);
        return isBelowDay() ? clock.elapse(value, amount) : clock.valueOf(Math.addExact(clock.read(value), amount));
    }

    /** The whole units from one value to another, negative if that is earlier. */
    long between(WallClock clock, long from, long to) {
        if (months == 0) {
            return (isBelowDay() ? clock.elapsed(from, to) : Math.subtractExact(clock.read(to), clock.read(from)))
                    / micros;
        }
        if (to < from) {
            return -between(clock, to, from);
        }
        long passed = Calendar.monthIndex(clock.day(to)) - Calendar.monthIndex(clock.day(from));
        return (clock.addMonths(from, passed) > to ? passed - 1 : passed) / months;
    }

    private boolean isBelowDay() {
        return months == 0 && micros < MICROS_PER_DAY;
    }
}
