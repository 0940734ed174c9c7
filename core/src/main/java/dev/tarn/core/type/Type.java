package dev.tarn.core.type;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Every type admits NULL.
 *
 * @param precision the digits of a DECIMAL, else 0; a negative one tells {@link #JSON} and {@link #UNKNOWN} from VARCHAR
 * @param scale the digits of a DECIMAL after the point, else 0
 * @param children an array's element, a map's key and value, or a struct's fields
 * @param zone where a query has given a TIMESTAMP WITH TIME ZONE another zone than the session's, that zone
 */
public record Type(
        Kind kind,
        int precision,
        int scale,
        List<Column> children,
        @Nullable ZoneId zone) {
    public static final int MAX_PRECISION = 38;
    /** Decimals of up to this many digits have the layout {@link Layout#LONG}. */
    public static final int MAX_SHORT_PRECISION = 18;

    public static final Type BOOLEAN = plain(Kind.BOOLEAN);
    public static final Type TINYINT = plain(Kind.TINYINT);
    public static final Type SMALLINT = plain(Kind.SMALLINT);
    public static final Type INTEGER = plain(Kind.INTEGER);
    public static final Type BIGINT = plain(Kind.BIGINT);
    public static final Type REAL = plain(Kind.REAL);
    public static final Type DOUBLE = plain(Kind.DOUBLE);
    public static final Type VARCHAR = plain(Kind.VARCHAR);
    public static final Type BINARY = plain(Kind.BINARY);
    public static final Type DATE = plain(Kind.DATE);
    public static final Type TIME = plain(Kind.TIME);
    public static final Type TIMESTAMP = plain(Kind.TIMESTAMP);
    public static final Type TIMESTAMP_TZ = plain(Kind.TIMESTAMP_TZ);
    public static final Type INTERVAL_YEAR_MONTH = plain(Kind.INTERVAL_YEAR_MONTH);
    public static final Type INTERVAL_DAY_SECOND = plain(Kind.INTERVAL_DAY_SECOND);

    /** A VARCHAR that is known to hold JSON, which changes only what a cast makes of it. */
    public static final Type JSON = new Type(Kind.VARCHAR, -1, 0, List.of());

    /** The type of items that are all NULL, as in {@code ARRAY[]}. It widens to any type, and is otherwise a VARCHAR. */
    public static final Type UNKNOWN = new Type(Kind.VARCHAR, -2, 0, List.of());

    public Type(Kind kind, int precision, int scale, List<Column> children) {
        this(kind, precision, scale, children, null);
    }

    /** Instants that are shown, and whose fields are read, in this zone. */
    public static Type timestampIn(ZoneId zone) {
        return new Type(Kind.TIMESTAMP_TZ, 0, 0, List.of(), zone);
    }

    /** The type of a kind that takes no parameters. */
    public static Type plain(Kind kind) {
        return new Type(kind, 0, 0, List.of());
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "DECIMAL(" + precision + "," + scale + ") is not a type: the precision is 1 to " + MAX_PRECISION
                            + ", and the scale 0 to the precision");
        }
        return new Type(Kind.DECIMAL, precision, scale, List.of());
    }

    public static Type array(Type element) {
        return new Type(Kind.ARRAY, 0, 0, List.of(new Column("element", element)));
    }

    public static Type map(Type key, Type value) {
        return new Type(Kind.MAP, 0, 0, List.of(new Column("key", key), new Column("value", value)));
    }

    public static Type struct(List<Column> fields) {
        return new Type(Kind.STRUCT, 0, 0, List.copyOf(fields));
    }

    /** The struct of {@code ROW(a, b)}, whose fields are named as Athena names them. */
    public static Type row(List<Type> fields) {
        return struct(IntStream.range(0, fields.size())
                .mapToObj(i -> new Column("field" + i, fields.get(i)))
                .toList());
    }

    public boolean isAnonymousRow() {
        return equals(row(Column.types(children)));
    }

    public Type withChildTypes(List<Type> types) {
        return new Type(
                kind,
                precision,
                scale,
                IntStream.range(0, types.size())
                        .mapToObj(i -> new Column(children.get(i).name(), types.get(i)))
                        .toList(),
                zone);
    }

    public ZoneId zoneOr(ZoneId session) {
        return zone == null ? session : zone;
    }

    /** The same type with its instants, at every depth, in the session's zone. */
    public Type withoutZone() {
        if (isNested()) {
            return withChildTypes(
                    children.stream().map(child -> child.type().withoutZone()).toList());
        }
        return zone == null ? this : TIMESTAMP_TZ;
    }

    /** The type of an item once it stands alone, where {@link #UNKNOWN} has no place. */
    public Type orText() {
        return equals(UNKNOWN) ? VARCHAR : this;
    }

    /** The type in a result or a table, where JSON and UNKNOWN are VARCHAR at every depth. */
    public Type stored() {
        return kind == Kind.VARCHAR
                ? VARCHAR
                : isNested()
                        ? withChildTypes(children.stream()
                                .map(child -> child.type().stored())
                                .toList())
                        : this;
    }

    /** The type of a nested value's item at this position. A map's keys and values take turns. */
    public Type itemType(int item) {
        return children.get(item % children.size()).type();
    }

    public Layout layout() {
        return switch (kind) {
            case REAL, DOUBLE -> Layout.DOUBLE;
            case VARCHAR, BINARY, ARRAY, MAP, STRUCT -> Layout.BYTES;
            case DECIMAL -> precision <= MAX_SHORT_PRECISION ? Layout.LONG : Layout.INT128;
            default -> Layout.LONG;
        };
    }

    public boolean isInteger() {
        return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.BIGINT;
    }

    public boolean isFloating() {
        return kind == Kind.REAL || kind == Kind.DOUBLE;
    }

    public boolean isNumeric() {
        return isInteger() || isFloating() || kind == Kind.DECIMAL;
    }

    public boolean isNested() {
        return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
    }

    /** The greatest value of an integer type. The least is its complement. */
    public long maxInteger() {
        return switch (kind) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case BIGINT -> Long.MAX_VALUE;
            default -> throw new IllegalStateException(this + " is not an integer type");
        };
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
            case INTERVAL_YEAR_MONTH -> "INTERVAL YEAR TO MONTH";
            case INTERVAL_DAY_SECOND -> "INTERVAL DAY TO SECOND";
            case ARRAY, MAP ->
                children.stream().map(child -> child.type().toString()).collect(joining(",", kind + "<", ">"));
            case STRUCT ->
                children.stream()
                        .map(field -> field.name() + ":" + field.type())
                        .collect(joining(",", "STRUCT<", ">"));
            default -> equals(JSON) ? "JSON" : kind.name();
        };
    }
}
