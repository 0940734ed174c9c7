package dev.tarn.engine;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.nested.NestedValues;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.function.Coercions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the Java values that {@link JavaValues} describes into literals. */
final class ParameterValues {
    private ParameterValues() {}

    static Literal toLiteral(Object value) {
        if (value instanceof TypedValue typed) {
            return new Literal(convert(typed.value(), typed.type()), typed.type());
        } else if (isCollection(value)) {
            Type type = typeOf(value);
            if (type == null) {
                throw new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "The type of the parameter " + value + " cannot be told from its elements."
                                + " Give it as a TypedValue, or with JDBC's createArrayOf");
            }
            return new Literal(convert(value, type), type);
        } else if (value instanceof Number number) {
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

    private static boolean isCollection(Object value) {
        return value instanceof Collection || value instanceof Object[] || value instanceof Map;
    }

    /** Null where only NULLs and empty collections are there to tell it. */
    private static @Nullable Type typeOf(Object value) {
        if (value instanceof Map<?, ?> map) {
            Type keys = commonType(map.keySet());
            Type values = commonType(map.values());
            return keys == null || values == null ? null : Type.map(keys, values);
        } else if (isCollection(value)) {
            Type element = commonType(itemsOf(value));
            return element == null ? null : Type.array(element);
        }
        return toLiteral(value).type();
    }

    private static @Nullable Type commonType(Collection<?> values) {
        Type common = null;
        for (Object value : values) {
            Type type = value == null ? null : typeOf(value);
            if (type != null) {
                Type earlier = common == null ? type : common;
                common = Coercions.commonSupertype(earlier, type).orElseThrow(() -> mismatch(value, earlier));
            }
        }
        return common;
    }

    /** A value of exactly this type. Only a number may come in another, and an exact one is never rounded. */
    private static @Nullable Object convert(@Nullable Object value, Type type) {
        if (value == null) {
            return null;
        } else if (value instanceof TypedValue typed) {
            return convert(typed.value(), type);
        } else if (type.isNested()) {
            return pack(value, type);
        }
        Literal literal = toLiteral(value);
        if (literal.type().equals(type)) {
            return literal.value();
        }
        if (!(value instanceof Number number) || !type.isNumeric()) {
            throw mismatch(value, type);
        }
        if (type.isFloating()) {
            return type.kind() == Kind.REAL ? (double) number.floatValue() : number.doubleValue();
        }
        BigDecimal exact = literal.type().isFloating() ? null : new BigDecimal(number.toString()).stripTrailingZeros();
        Object converted = exact == null || exact.scale() > type.scale()
                ? null
                : ValueText.parse(type, exact.toPlainString(), ZoneOffset.UTC);
        if (converted == null) {
            throw mismatch(value, type);
        }
        return converted;
    }

    private static Bytes pack(Object value, Type type) {
        List<@Nullable Object> items = new ArrayList<>();
        if (type.kind() == Kind.MAP && value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> {
                if (key == null) {
                    throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The key of a map cannot be NULL");
                }
                items.add(key);
                items.add(entry);
            });
        } else if (type.kind() == Kind.STRUCT
                && value instanceof Map<?, ?> fields
                && fields.keySet().equals(Set.copyOf(Column.names(type.children())))) {
            type.children().forEach(field -> items.add(fields.get(field.name())));
        } else if (type.kind() == Kind.ARRAY && isCollection(value) && !(value instanceof Map)) {
            items.addAll(itemsOf(value));
        } else {
            throw mismatch(value, type);
        }
        for (int i = 0; i < items.size(); i++) {
            items.set(i, convert(items.get(i), type.itemType(i)));
        }
        return NestedValues.pack(type, items);
    }

    private static Collection<?> itemsOf(Object collection) {
        return collection instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) collection;
    }

    private static TarnException mismatch(Object value, Type type) {
        return new TarnException(ErrorCode.TYPE_MISMATCH, "In a parameter, " + value + " is not a value of " + type);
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
            return new Literal(time.toNanoOfDay() / JavaValues.NANOS_PER_MICRO, Type.TIME);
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
                        + ". Give a number, a String, a Boolean, a byte[], a java.time value, a List or a Map");
    }
}
