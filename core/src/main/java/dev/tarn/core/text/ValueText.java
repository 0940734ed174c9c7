package dev.tarn.core.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Single values to text and back, in no locale. The zone matters only to TIMESTAMP WITH TIME ZONE. */
public final class ValueText {
    private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?");

    private ValueText() {}

    /** The text that {@link #parse} reads back as the same value, but for BINARY (base64), intervals and nested values (JSON). */
    public static String format(Type type, Object value, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> (Long) value != 0 ? "true" : "false";
            case TINYINT, SMALLINT, INTEGER, BIGINT, VARCHAR -> value.toString();
            // Before JDK 19, Java's own printing is slow and does not always give the shortest digits.
            case DOUBLE -> NumberOutput.toString((Double) value, true);
            case REAL -> NumberOutput.toString(((Double) value).floatValue(), true);
            case DECIMAL -> Values.toBigDecimal(type, value).toPlainString();
            case BINARY -> Base64.getEncoder().encodeToString(((Bytes) value).array());
            case ARRAY, MAP, STRUCT -> JsonText.of(type, value, zone);
            default -> TemporalText.format(type.kind(), (Long) value, type.zoneOr(zone));
        };
    }

    /** The value that the text spells, or null if it spells none of this type. Spaces around it are allowed. */
    public static @Nullable Object parse(Type type, String text, ZoneId zone) {
        String trimmed = text.trim();
        try {
            return switch (type.kind()) {
                case VARCHAR, BINARY -> Bytes.of(text);
                case BOOLEAN -> parseBoolean(trimmed);
                case TINYINT, SMALLINT, INTEGER, BIGINT -> parseInteger(type, trimmed);
                case REAL, DOUBLE -> parseFloating(type, trimmed);
                case DECIMAL ->
                    NUMBER.matcher(trimmed).matches() ? Values.fromBigDecimal(type, new BigDecimal(trimmed)) : null;
                case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> TemporalText.parse(type.kind(), trimmed, zone);
                default -> throw TarnException.notSupported("reading " + type + " from text");
            };
        } catch (NumberFormatException outOfRange) {
            return null;
        }
    }

    private static @Nullable Long parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "1" -> 1L;
            case "false", "f", "0" -> 0L;
            default -> null;
        };
    }

    private static @Nullable Long parseInteger(Type type, String text) {
        if (!INTEGER.matcher(text).matches()) {
            return null;
        }
        long value = Long.parseLong(text);
        return value >= ~type.maxInteger() && value <= type.maxInteger() ? value : null;
    }

    private static @Nullable Double parseFloating(Type type, String text) {
        if (NUMBER.matcher(text).matches()) {
            double value = type.kind() == Kind.REAL ? Float.parseFloat(text) : Double.parseDouble(text);
            return Double.isInfinite(value) ? null : value;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }
}
