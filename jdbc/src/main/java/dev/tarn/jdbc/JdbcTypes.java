package dev.tarn.jdbc;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How JDBC describes Tarn's types. */
final class JdbcTypes {
    private JdbcTypes() {}

    static int code(Type type) {
        return switch (type.kind()) {
            case BINARY -> Types.VARBINARY;
            case TIMESTAMP_TZ -> Types.TIMESTAMP_WITH_TIMEZONE;
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_SECOND, MAP -> Types.OTHER;
            default -> JDBCType.valueOf(type.kind().name()).getVendorTypeNumber();
        };
    }

    static String name(Type type) {
        return type.kind() == Kind.DECIMAL ? "DECIMAL" : type.toString();
    }

    /** The class that {@code getObject} gives. */
    static Class<?> objectClass(Type type) {
        return switch (type.kind()) {
            case DATE -> Date.class;
            case TIME -> Time.class;
            case TIMESTAMP -> Timestamp.class;
            case INTERVAL_YEAR_MONTH -> Period.class;
            case INTERVAL_DAY_SECOND -> Duration.class;
            case ARRAY -> Array.class;
            case MAP -> Map.class;
            case STRUCT -> Struct.class;
            default -> Objects.requireNonNullElse(valueClass(code(type)), Object.class);
        };
    }

    /** The class in which the engine takes a value of a JDBC type, or null if no one class stands for it. */
    static @Nullable Class<?> valueClass(int code) {
        return switch (code) {
            case Types.BOOLEAN, Types.BIT -> Boolean.class;
            case Types.TINYINT -> Byte.class;
            case Types.SMALLINT -> Short.class;
            case Types.INTEGER -> Integer.class;
            case Types.BIGINT -> Long.class;
            case Types.REAL -> Float.class;
            case Types.FLOAT, Types.DOUBLE -> Double.class;
            case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR -> String.class;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> byte[].class;
            case Types.DATE -> LocalDate.class;
            case Types.TIME -> LocalTime.class;
            case Types.TIMESTAMP -> LocalDateTime.class;
            case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
            default -> null;
        };
    }

    /** The most digits of a number, and the most characters of anything else. */
    static int precision(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                Long.toString(type.maxInteger()).length();
            case REAL -> 9;
            case DOUBLE -> 17;
            case DECIMAL -> type.precision();
            case DATE -> "2024-01-05".length();
            case TIME -> "10:00:00.000000".length();
            case TIMESTAMP -> "2024-01-05 10:00:00.000000".length();
            case TIMESTAMP_TZ -> "2024-01-05 10:00:00.000000+00:00".length();
            default -> Integer.MAX_VALUE;
        };
    }

    static int scale(Type type) {
        return switch (type.kind()) {
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> 6;
            default -> type.scale();
        };
    }

    static int displaySize(Type type) {
        return precision(type)
                + switch (type.kind()) {
                    case BOOLEAN -> "false".length() - 1;
                    case TINYINT, SMALLINT, INTEGER, BIGINT -> "-".length();
                    case DECIMAL -> "-0.".length();
                    case REAL, DOUBLE -> "-.E-308".length();
                    default -> 0;
                };
    }
}
