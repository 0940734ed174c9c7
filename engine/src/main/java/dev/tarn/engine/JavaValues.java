package dev.tarn.engine;

import dev.tarn.core.nested.NestedValues;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Vector;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SQL values as ordinary Java ones.
 *
 * <p>BOOLEAN is a {@code Boolean}; TINYINT to BIGINT are {@code Byte}, {@code Short}, {@code Integer} and {@code Long};
 * REAL is a {@code Float}, DOUBLE a {@code Double} and DECIMAL a {@code BigDecimal}; VARCHAR is a {@code String} and
 * BINARY a {@code byte[]}; DATE, TIME and TIMESTAMP are {@code LocalDate}, {@code LocalTime} and {@code LocalDateTime},
 * or {@code OffsetDateTime} with a zone; and the intervals are {@code Period} and {@code Duration}. An ARRAY is
 * a {@code List}, a MAP a {@code Map}, and a STRUCT a {@code Map} from its fields' names, in their order.
 *
 * <p>A parameter can also be a {@code BigInteger}, an {@code Instant}, a {@code ZonedDateTime}, an array of objects or a
 * {@link TypedValue}.
 */
public final class JavaValues {
    static final long NANOS_PER_MICRO = 1000;

    private JavaValues() {}

    /** One row of a vector, or null for NULL. */
    public static @Nullable Object get(Vector vector, int row, ZoneId zone) {
        return toJava(vector.type(), vector.get(row), zone);
    }

    /** A single value of the engine, as {@link Vector#get} gives it. */
    public static @Nullable Object toJava(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Long) value != 0;
            case TINYINT -> ((Long) value).byteValue();
            case SMALLINT -> ((Long) value).shortValue();
            case INTEGER -> ((Long) value).intValue();
            case BIGINT, DOUBLE -> value;
            case REAL -> ((Double) value).floatValue();
            case DECIMAL -> Values.toBigDecimal(type, value);
            case VARCHAR -> value.toString();
            case BINARY -> ((Bytes) value).array();
            case DATE -> LocalDate.ofEpochDay((Long) value);
            case TIME -> LocalTime.ofNanoOfDay((Long) value * NANOS_PER_MICRO);
            case TIMESTAMP -> Values.toDateTime((Long) value);
            case TIMESTAMP_TZ -> OffsetDateTime.ofInstant(Values.toInstant((Long) value), type.zoneOr(zone));
            case INTERVAL_YEAR_MONTH ->
                Period.ofMonths(Math.toIntExact((Long) value)).normalized();
            case INTERVAL_DAY_SECOND -> Duration.between(Instant.EPOCH, Values.toInstant((Long) value));
            case ARRAY, MAP, STRUCT -> toCollection(type, NestedValues.unpack(type, value), zone);
        };
    }

    private static Object toCollection(Type type, List<@Nullable Object> items, ZoneId zone) {
        for (int i = 0; i < items.size(); i++) {
            items.set(i, toJava(type.itemType(i), items.get(i), zone));
        }
        if (type.kind() == Kind.ARRAY) {
            return items;
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        if (type.kind() == Kind.MAP) {
            for (int i = 0; i < items.size(); i += 2) {
                entries.put(items.get(i), items.get(i + 1));
            }
        } else {
            for (int i = 0; i < items.size(); i++) {
                entries.put(type.children().get(i).name(), items.get(i));
            }
        }
        return entries;
    }
}
