package dev.tarn.projection.projected;

import static dev.tarn.projection.Filters.pick;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * A random projected column, with its values worked out by brute force.
 *
 * @param values each text and its value
 * @param nearby texts like the projected ones, of which some are not projected
 * @param bounds values for filters, of which some are not projected
 */
record Sample(
        Type type, List<String> properties, Map<String, Object> values, List<String> nearby, List<Object> bounds) {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    private record Format(String pattern, ChronoUnit precision) {}

    private static final List<Format> FORMATS = List.of(
            new Format("yyyy", ChronoUnit.YEARS),
            new Format("yyyy-MM", ChronoUnit.MONTHS),
            new Format("MMM/yyyy", ChronoUnit.MONTHS),
            new Format("yyyy/MM/dd", ChronoUnit.DAYS),
            new Format("yyMMdd", ChronoUnit.DAYS),
            new Format("yyyy/M/d", ChronoUnit.DAYS),
            new Format("dd/MM/yyyy", ChronoUnit.DAYS),
            new Format("'y='yyyy'/d='DDD", ChronoUnit.DAYS),
            new Format("yyyy/MM/dd/HH", ChronoUnit.HOURS),
            new Format("yyyy-MM-dd hh a", ChronoUnit.HOURS),
            new Format("yyyy/MM/dd/HH/mm", ChronoUnit.MINUTES));

    static Sample random(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> enumerated(random);
            case 1, 2 -> integers(random);
            default -> dates(random);
        };
    }

    private static Sample enumerated(Random random) {
        List<String> nearby = List.of("a", "a-1", "1", "b", "a b", "a/b", "x/y/z", "_u", "Zürich", "NULL");
        Map<String, Object> values = new LinkedHashMap<>();
        for (int i = random.nextInt(5); i >= 0; i--) {
            values.computeIfAbsent(pick(random, nearby), Bytes::of);
        }
        List<String> properties = List.of("type=enum", "values=" + String.join(",", values.keySet()));
        return new Sample(
                Type.VARCHAR,
                properties,
                values,
                nearby,
                nearby.stream().<Object>map(Bytes::of).toList());
    }

    private static Sample integers(Random random) {
        Type type = pick(random, List.of(Type.INTEGER, Type.VARCHAR));
        int first = random.nextInt(40) - 15;
        int limit = first + random.nextInt(random.nextBoolean() ? 12 : 120);
        int interval = 1 + random.nextInt(3);
        int digits = random.nextInt(4);
        Sample sample =
                empty(type, "type=integer", "range=" + first + "," + limit, "interval=" + interval, "digits=" + digits);
        for (long n = first - 3L; n <= limit + 3; n++) {
            String text = digits == 0 ? Long.toString(n) : String.format(Locale.ROOT, "%0" + digits + "d", n);
            Object value = type.isInteger() ? (Object) n : Bytes.of(text);
            sample.add(text, value, n >= first && n <= limit && (n - first) % interval == 0);
            sample.nearby.add("0" + text);
        }
        return sample;
    }

    /** The ranges lie around a month's end, a new year or a change of the clocks. */
    private static Sample dates(Random random) {
        Type type = pick(random, List.of(Type.VARCHAR, Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_TZ));
        Format format = pick(random, FORMATS);
        List<ChronoUnit> units = List.of(ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.MONTHS);
        ChronoUnit unit = random.nextBoolean() ? format.precision : pick(random, units);
        int interval = pick(random, List.of(1, 1, 2, 7));
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(format.pattern, Locale.ENGLISH);
        String around =
                pick(random, List.of("2024-01-31T00:00", "2023-12-30T23:50", "2024-03-31T01:30", "2024-10-27T01:30"));
        LocalDateTime start = cut(LocalDateTime.parse(around), format.precision);
        LocalDateTime end = cut(start.plus(random.nextInt(100), unit), format.precision);
        Sample sample = empty(
                type,
                "type=date",
                "format=" + format.pattern,
                "range=" + formatter.format(start) + "," + formatter.format(end),
                "interval=" + interval,
                "interval.unit=" + unit);
        for (long n = -2; !start.plus(n - 2, unit).isAfter(end); n++) {
            LocalDateTime time = start.plus(n, unit);
            String text = formatter.format(time);
            LocalDateTime cut = cut(time, format.precision);
            Object value = switch (type.kind()) {
                case DATE -> cut.toLocalDate().toEpochDay();
                case TIMESTAMP -> Values.toMicros(cut);
                case TIMESTAMP_TZ -> Values.toMicros(cut.atZone(ZONE).toInstant());
                default -> Bytes.of(text);
            };
            sample.add(text, value, n >= 0 && n % interval == 0 && !time.isAfter(end));
        }
        return sample;
    }

    private static LocalDateTime cut(LocalDateTime time, ChronoUnit precision) {
        return switch (precision) {
            case YEARS -> LocalDateTime.of(time.getYear(), 1, 1, 0, 0);
            case MONTHS -> LocalDateTime.of(time.getYear(), time.getMonth(), 1, 0, 0);
            default -> time.truncatedTo(precision);
        };
    }

    private static Sample empty(Type type, String... properties) {
        return new Sample(type, List.of(properties), new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    private void add(String text, Object value, boolean projected) {
        nearby.add(text);
        bounds.add(value);
        if (projected) {
            values.put(text, value);
        }
    }

    Tables addTo(Tables tables, String name) {
        return tables.and(name, type, properties.toArray(String[]::new));
    }
}
