package dev.tarn.storage.text.field;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static dev.tarn.core.type.Values.MICROS_PER_SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.storage.text.Excerpts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The property {@code timestamp.formats}: patterns with commas between them, which are tried before the usual spellings. */
public final class TimestampFormats {
    private static final String PROPERTY = "timestamp.formats";
    /** Hive's name for milliseconds since 1970. */
    private static final String MILLIS = "millis";

    private final List<DateTimeFormatter> patterns = new ArrayList<>();
    private final boolean readsMillis;

    public TimestampFormats(Map<String, String> properties) {
        boolean millis = false;
        for (String written : properties.getOrDefault(PROPERTY, "").split("(?<!\\\\),", -1)) {
            String pattern = written.replace("\\,", ",").trim();
            if (pattern.equalsIgnoreCase(MILLIS)) {
                millis = true;
            } else if (!pattern.isEmpty()) {
                patterns.add(compile(pattern));
            }
        }
        this.readsMillis = millis;
    }

    /** Reads a declared type as a cast would, and a timestamp by these formats too. Null for VARCHAR. */
    public @Nullable ValueParser parser(Type type, ZoneId zone) {
        ValueParser usual = DeclaredFields.tableParser(type, zone);
        if (usual == null || !isTimestamp(type) || (patterns.isEmpty() && !readsMillis)) {
            return usual;
        }
        ZoneId wallClock = type.kind() == Kind.TIMESTAMP ? ZoneOffset.UTC : zone;
        ValueParser byPattern = (address, length, target, row) -> {
            long micros = parse(new String(Memory.toArray(address, length), UTF_8).trim(), wallClock);
            target.setLong(row, micros);
            return micros != DECLINED;
        };
        return (readsMillis ? EpochNumbers.MILLIS.or(byPattern) : byPattern).or(usual);
    }

    /** A pattern could take the usual spelling, which is what gets written, for another time. */
    public void checkWritable(List<Column> columns) {
        long sample = Values.toMicros(Instant.parse("2001-02-03T04:05:06.789Z"));
        for (long micros : new long[] {sample, sample - sample % MICROS_PER_SECOND}) {
            long read = parse(ValueText.format(Type.TIMESTAMP, micros, ZoneOffset.UTC), ZoneOffset.UTC);
            if (read != DECLINED && read != micros && hasTimestamp(columns)) {
                throw TarnException.notSupported(
                        "writing timestamps to a table whose " + PROPERTY + " would misread 2001-02-03 04:05:06");
            }
        }
    }

    private static boolean hasTimestamp(List<Column> columns) {
        return columns.stream()
                .anyMatch(column ->
                        isTimestamp(column.type()) || hasTimestamp(column.type().children()));
    }

    private static boolean isTimestamp(Type type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_TZ;
    }

    private long parse(String text, ZoneId wallClock) {
        for (DateTimeFormatter pattern : patterns) {
            try {
                TemporalAccessor fields = pattern.parse(text);
                LocalTime time = fields.query(TemporalQueries.localTime());
                ZoneId zone = fields.query(TemporalQueries.zone());
                if (time != null || !fields.isSupported(ChronoField.HOUR_OF_AMPM)) {
                    return Values.toMicros(LocalDate.from(fields)
                            .atTime(time == null ? LocalTime.MIDNIGHT : time)
                            .atZone(zone == null ? wallClock : zone)
                            .toInstant());
                }
            } catch (DateTimeException | ArithmeticException mismatch) {
                // The next pattern may fit.
            }
        }
        return DECLINED;
    }

    /** The patterns are Joda's, where Y is the year, S takes up to that many digits, and Z is an offset in any form. */
    private static DateTimeFormatter compile(String pattern) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        Matcher parts = Pattern.compile("'[^']*+(?:''[^']*+)*+'|([yY]+)|(S+)|(Z{1,2}+(?!Z))|(.)\\4*")
                .matcher(pattern);
        try {
            while (parts.find()) {
                if (parts.group(1) != null) {
                    builder.appendPattern("u".repeat(parts.group().length()));
                } else if (parts.group(2) != null) {
                    builder.appendFraction(
                            ChronoField.NANO_OF_SECOND, 1, parts.group().length(), false);
                } else if (parts.group(3) != null) {
                    builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
                } else {
                    builder.appendPattern(parts.group());
                }
            }
        } catch (IllegalArgumentException e) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    PROPERTY + " has " + Excerpts.of(pattern) + ", which is not a pattern such as yyyy-MM-dd HH:mm:ss: "
                            + e.getMessage(),
                    e);
        }
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }
}
