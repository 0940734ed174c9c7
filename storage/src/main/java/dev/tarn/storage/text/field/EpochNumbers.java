package dev.tarn.storage.text.field;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static dev.tarn.core.type.Values.MICROS_PER_DAY;

import dev.tarn.core.text.NumberBytes;
import dev.tarn.core.text.TemporalBytes;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;

/** Dates and times that are written as a count since 1970. A count outside the years 1 to 9999 is in another unit. */
public enum EpochNumbers implements ValueParser {
    DAYS,
    MILLIS,
    /** OpenX's rule: milliseconds if there are thirteen digits or more, and otherwise seconds, which may have decimals. */
    SECONDS_OR_MILLIS;

    private static final long FIRST_DAY = TemporalBytes.epochDay(1, 1, 1);
    private static final long LAST_DAY = TemporalBytes.epochDay(9999, 12, 31);
    private static final long MILLIS_PER_DAY = MICROS_PER_DAY / 1000;
    private static final int DIGITS_OF_MILLIS = 13;

    @Override
    public boolean parse(long address, int length, FlatVector target, int row) {
        long count = NumberBytes.parseLong(address, length);
        if (this == SECONDS_OR_MILLIS && (length < DIGITS_OF_MILLIS || count == DECLINED)) {
            long micros = NumberBytes.parseDecimal(address, length, Type.MAX_SHORT_PRECISION, 6);
            target.setLong(row, micros);
            return isDay(Math.floorDiv(micros, MICROS_PER_DAY));
        }
        target.setLong(row, this == DAYS ? count : count * 1000);
        return isDay(this == DAYS ? count : Math.floorDiv(count, MILLIS_PER_DAY));
    }

    public static boolean isDay(long epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
    }
}
