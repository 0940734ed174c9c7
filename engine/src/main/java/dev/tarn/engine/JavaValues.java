package dev.tarn.engine;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.nested.NestedValues;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Vector;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.execution.expression.Expression.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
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
 */
public final class JavaValues {
    private static final long NANOS_PER_MICRO = 1000;

    private JavaValues() {}

    /** One row of a vector, or null for NULL. */
    public static @Nullable Object get(Vector vector, int row, ZoneId zone) {
        return toJava(vector.type(), vector.get(row), zone);
    }

    private static @Nullable Object toJava(Type type, @Nullable Object value, ZoneId zone) {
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
            case TIMESTAMP_TZ -> OffsetDateTime.ofInstant(Values.toInstant((Long) value), zone);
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

    /** Also takes a {@code BigInteger}, an {@code Instant} and a {@code ZonedDateTime}. */
    static Literal toLiteral(Object value) {
        if (value instanceof Number number) {
            return toNumber(number);
        } else if (value instanceof Boolean flag) {
            return new Literal(flag ? 1L : 0L, Type.BOOLEAN);
        } else if (value instanceof CharSequence text) {
            return new Literal(Bytes.of(text.toString()), Type.VARCHAR);
        } else if (value instanceof byte[] bytes) {
            return new Literal(Bytes.wrap(bytes.clone()), Type.BINARY);
        }
        try {
            return toTemporal(value);
        } catch (ArithmeticException e) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The parameter " + value + " is out of range", e);
        }
    }

    private static Literal toNumber(Number number) {
        if (number instanceof Byte) {
            return new Literal(number.longValue(), Type.TINYINT);
        } else if (number instanceof Short) {
            return new Literal(number.longValue(), Type.SMALLINT);
        } else if (number instanceof Integer) {
            return new Literal(number.longValue(), Type.INTEGER);
        } else if (number instanceof Long) {
            return new Literal(number, Type.BIGINT);
        } else if (number instanceof Float) {
            return new Literal(number.doubleValue(), Type.REAL);
        } else if (number instanceof Double) {
            return new Literal(number, Type.DOUBLE);
        } else if (number instanceof BigInteger integer) {
            return Literals.decimal(new BigDecimal(integer));
        } else if (number instanceof BigDecimal decimal) {
            return Literals.decimal(decimal);
        }
        throw unknown(number);
    }

    private static Literal toTemporal(Object value) {
        if (value instanceof LocalDate date) {
            return new Literal((long) Math.toIntExact(date.toEpochDay()), Type.DATE);
        } else if (value instanceof LocalTime time) {
            return new Literal(time.toNanoOfDay() / NANOS_PER_MICRO, Type.TIME);
        } else if (value instanceof LocalDateTime dateTime) {
            return new Literal(Values.toMicros(dateTime), Type.TIMESTAMP);
        } else if (value instanceof Instant instant) {
            return new Literal(Values.toMicros(instant), Type.TIMESTAMP_TZ);
        } else if (value instanceof OffsetDateTime dateTime) {
            return toTemporal(dateTime.toInstant());
        } else if (value instanceof ZonedDateTime dateTime) {
            return toTemporal(dateTime.toInstant());
        } else if (value instanceof Duration duration) {
            return new Literal(Values.toMicros(Instant.EPOCH.plus(duration)), Type.INTERVAL_DAY_SECOND);
        } else if (value instanceof Period period && period.equals(period.withDays(0))) {
            return new Literal(period.toTotalMonths(), Type.INTERVAL_YEAR_MONTH);
        }
        throw unknown(value);
    }

    private static TarnException unknown(Object value) {
        return new TarnException(
                ErrorCode.TYPE_MISMATCH,
                "A parameter cannot be this " + value.getClass().getName()
                        + ". Give a number, a String, a Boolean, a byte[] or a java.time value");
    }
}
