package dev.tarn.storage.text.infer;

import static dev.tarn.core.text.NumberBytes.DECLINED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Values;
import dev.tarn.storage.text.Excerpts;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** A {@code dateformat} or {@code timestampformat}, in strptime's notation: {@code %d/%m/%Y %H:%M}. Immutable. */
public final class StrptimePattern {
    private final DateTimeFormatter formatter;
    private final boolean hasOffset;

    StrptimePattern(String pattern) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        String plain = pattern.replace("%-", "%").replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S");
        int at = 0;
        while (at < plain.length()) {
            if (plain.charAt(at) == '%' && at + 1 < plain.length()) {
                boolean touchesField = plain.startsWith("%", at + 2) || (at >= 2 && plain.charAt(at - 2) == '%');
                appendField(plain.charAt(at + 1), touchesField, builder);
                at += 2;
            } else {
                builder.appendLiteral(plain.charAt(at++));
            }
        }
        this.formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        this.hasOffset = plain.contains("%z");
    }

    boolean hasOffset() {
        return hasOffset;
    }

    /** Refuses a pattern that cannot give back a whole date. */
    static void check(String option, String pattern) {
        try {
            DateTimeFormatter formatter = new StrptimePattern(pattern).formatter;
            String sample =
                    formatter.format(LocalDate.of(2024, 12, 31).atTime(11, 0).atOffset(ZoneOffset.UTC));
            TemporalAccessor fields = formatter.parse(sample);
            if (fields.query(TemporalQueries.localDate()) == null
                    || fields.isSupported(ChronoField.HOUR_OF_AMPM) != fields.isSupported(ChronoField.NANO_OF_DAY)) {
                throw new IllegalArgumentException("it needs a year, a month and a day, and %p beside %I");
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    option + " " + Excerpts.of(pattern) + " is not a pattern such as '%d/%m/%Y': " + e.getMessage(),
                    e);
        }
    }

    /** Microseconds since 1970, in UTC if the text has an offset; or {@code DECLINED}. */
    long parse(long address, int length) {
        try {
            TemporalAccessor fields = formatter.parse(new String(Memory.toArray(address, length), UTF_8).trim());
            LocalTime time = fields.query(TemporalQueries.localTime());
            ZoneOffset offset = fields.query(TemporalQueries.offset());
            return Values.toMicros(LocalDate.from(fields)
                    .atTime(time == null ? LocalTime.MIDNIGHT : time)
                    .toInstant(offset == null ? ZoneOffset.UTC : offset));
        } catch (DateTimeException mismatch) {
            return DECLINED;
        }
    }

    private static void appendField(char letter, boolean padded, DateTimeFormatterBuilder builder) {
        int digits = padded ? 2 : 1;
        switch (letter) {
            case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
            case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
            case 'm' -> builder.appendValue(ChronoField.MONTH_OF_YEAR, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'd' -> builder.appendValue(ChronoField.DAY_OF_MONTH, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'H' -> builder.appendValue(ChronoField.HOUR_OF_DAY, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'I' -> builder.appendValue(ChronoField.CLOCK_HOUR_OF_AMPM, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'M' -> builder.appendValue(ChronoField.MINUTE_OF_HOUR, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'S' -> builder.appendValue(ChronoField.SECOND_OF_MINUTE, digits, 2, SignStyle.NOT_NEGATIVE);
            case 'f', 'g' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 6, false);
            case 'j' -> builder.appendPattern("DDD");
            case 'b', 'h' -> builder.appendPattern("MMM");
            case 'B' -> builder.appendPattern("MMMM");
            case 'a' -> builder.appendPattern("EEE");
            case 'A' -> builder.appendPattern("EEEE");
            case 'p' -> builder.appendPattern("a");
            case 'z' -> builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
            case '%' -> builder.appendLiteral('%');
            default -> throw new IllegalArgumentException("%" + letter + " is not known");
        }
    }
}
