package dev.tarn.jdbc;

import dev.tarn.core.type.Type;
import dev.tarn.engine.JavaValues;
import dev.tarn.engine.TypedValue;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The engine's {@link JavaValues} as the classes that JDBC prescribes, and back. */
final class JdbcValues {
    private JdbcValues() {}

    /** What {@code getObject} gives. */
    static Object toJdbc(Type type, Object value) throws SQLException {
        if (value instanceof TypedValue typed && typed.value() != null) {
            return toJdbc(type, typed.value());
        }
        return switch (type.kind()) {
            case ARRAY -> new TarnArray(type.itemType(0), (List<?>) value);
            case STRUCT -> new TarnStruct(type, (Map<?, ?>) value);
            case MAP -> {
                Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    entries.put(toJdbc(type.itemType(0), entry.getKey()), orNull(type.itemType(1), entry.getValue()));
                }
                yield entries;
            }
            default -> Conversions.convert(value, JdbcTypes.objectClass(type));
        };
    }

    static @Nullable Object orNull(Type type, @Nullable Object value) throws SQLException {
        return value == null ? null : toJdbc(type, value);
    }

    /** Also copies whatever could change before the statement runs. */
    static @Nullable Object toParameter(@Nullable Object value) throws SQLException {
        if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        } else if (value instanceof Date date) {
            return date.toLocalDate();
        } else if (value instanceof Time time) {
            return LegacyTimes.fromTime(time, null);
        } else if (value instanceof java.util.Date instant) {
            return Timestamp.from(instant.toInstant()).toLocalDateTime();
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof Character || value instanceof CharSequence || value instanceof UUID) {
            return value.toString();
        } else if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
        } else if (value instanceof Clob clob) {
            return clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length()));
        }
        return toNestedParameter(value);
    }

    /** The elements of an array or the fields of a struct, as parameters. */
    static List<@Nullable Object> toParameters(Collection<?> values) throws SQLException {
        List<@Nullable Object> parameters = new ArrayList<>(values.size());
        for (Object value : values) {
            parameters.add(toParameter(value));
        }
        return parameters;
    }

    static void checkNoTypeMap(@Nullable Map<String, Class<?>> types) throws SQLException {
        if (types != null && !types.isEmpty()) {
            throw Errors.notSupported("type maps");
        }
    }

    private static @Nullable Object toNestedParameter(@Nullable Object value) throws SQLException {
        if (value instanceof TarnArray array) {
            return new TypedValue(Type.array(array.elementType()), array.elements());
        } else if (value instanceof TarnStruct struct) {
            return new TypedValue(struct.type(), struct.fields());
        } else if (value instanceof Array foreign) {
            return toParameter(foreign.getArray());
        } else if (value instanceof Object[] array) {
            return toParameters(Arrays.asList(array));
        } else if (value instanceof Collection<?> collection) {
            return toParameters(collection);
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(toParameter(entry.getKey()), toParameter(entry.getValue()));
            }
            return entries;
        }
        return value;
    }
}
