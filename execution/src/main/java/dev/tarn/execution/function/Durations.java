package dev.tarn.execution.function;

import dev.tarn.core.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as text. */
final class Durations {
    private static final Pattern DURATION =
            Pattern.compile("\\s*([0-9]{1,30}(?:\\.[0-9]{1,30})?)\\s*(ns|us|ms|s|m|h|d)\\s*");
    private static final List<String> UNITS = List.of("week", "day", "hour", "minute", "second");
    private static final long[] UNIT_SECONDS = {604_800, 86_400, 3600, 60, 1};

    private Durations() {}

    /** In microseconds. */
    static long parse(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw Failures.invalidArgument(Failures.quote(text) + " is not a duration such as '42.8ms' or '3d'");
        }
        long nanos = switch (parts.group(2)) {
            case "ns" -> 1;
            case "us" -> 1000;
            case "ms" -> 1_000_000;
            case "s" -> 1000 * Values.MICROS_PER_SECOND;
            case "m" -> 1000 * DateField.MICROS_PER_MINUTE;
            case "h" -> 1000 * DateField.MICROS_PER_HOUR;
            default -> 1000 * Values.MICROS_PER_DAY;
        };
        return new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(nanos, 3))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }

    static String describe(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw Failures.invalidArgument(seconds + " is no number of seconds");
        }
        List<String> parts = new ArrayList<>();
        long left = Math.round(Math.abs(seconds));
        for (int i = 0; i < UNIT_SECONDS.length; i++) {
            long count = left / UNIT_SECONDS[i];
            left %= UNIT_SECONDS[i];
            if (count > 0) {
                parts.add(count + " " + UNITS.get(i) + (count == 1 ? "" : "s"));
            }
        }
        return parts.isEmpty() ? "0 seconds" : String.join(", ", parts);
    }
}
