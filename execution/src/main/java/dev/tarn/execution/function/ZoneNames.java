package dev.tarn.execution.function;

import java.time.DateTimeException;
import java.time.ZoneId;

/** The names of time zones in SQL. */
public final class ZoneNames {
    private ZoneNames() {}

    /** A region, in any case, or an offset. Two names of one fixed offset give equal zones. */
    public static ZoneId parse(String name) {
        try {
            return ZoneId.of(name).normalized();
        } catch (DateTimeException unknown) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findAny()
                    .map(ZoneNames::parse)
                    .orElseThrow(() -> Failures.invalidArgument(
                            Failures.quote(name) + " is not a zone such as 'Europe/Berlin' or '+02:00'"));
        }
    }
}
