package dev.tarn.spark.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Tarn's types and single values as Spark's internal ones, and back. */
public final class SparkTypes {
    private static final Map<Kind, DataType> PLAIN = Map.ofEntries(
            Map.entry(Kind.BOOLEAN, DataTypes.BooleanType),
            Map.entry(Kind.TINYINT, DataTypes.ByteType),
            Map.entry(Kind.SMALLINT, DataTypes.ShortType),
            Map.entry(Kind.INTEGER, DataTypes.IntegerType),
            Map.entry(Kind.BIGINT, DataTypes.LongType),
            Map.entry(Kind.REAL, DataTypes.FloatType),
            Map.entry(Kind.DOUBLE, DataTypes.DoubleType),
            Map.entry(Kind.VARCHAR, DataTypes.StringType),
            Map.entry(Kind.BINARY, DataTypes.BinaryType),
            Map.entry(Kind.DATE, DataTypes.DateType),
            Map.entry(Kind.TIMESTAMP, DataTypes.TimestampNTZType),
            Map.entry(Kind.TIMESTAMP_TZ, DataTypes.TimestampType));

    private SparkTypes() {}

    public static StructType schemaOf(List<Column> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), of(column), true))
                .toList());
    }

    /** Fails if Spark has no such type. */
    public static DataType of(Column column) {
        Type type = column.type();
        List<Column> children = type.children();
        return switch (type.kind()) {
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case ARRAY -> DataTypes.createArrayType(of(children.get(0)));
            case MAP -> DataTypes.createMapType(of(children.get(0)), of(children.get(1)));
            case STRUCT -> schemaOf(children);
            default -> {
                DataType plain = PLAIN.get(type.kind());
                if (plain == null) {
                    throw new TarnException(
                            ErrorCode.NOT_SUPPORTED,
                            "Spark cannot read '" + column.name() + "', which is of the type " + type
                                    + "; declare a table over the same files without it");
                }
                yield plain;
            }
        };
    }

    /** Undoes {@link #of}, also after Spark has left fields out. */
    static Type toTarn(DataType type) {
        if (type instanceof DecimalType decimal) {
            return Type.decimal(decimal.precision(), decimal.scale());
        }
        if (type instanceof ArrayType array) {
            return Type.array(toTarn(array.elementType()));
        }
        if (type instanceof MapType map) {
            return Type.map(toTarn(map.keyType()), toTarn(map.valueType()));
        }
        if (type instanceof StructType struct) {
            return Type.struct(
                    Stream.of(struct.fields()).map(SparkTypes::toTarn).toList());
        }
        return PLAIN.entrySet().stream()
                .filter(pair -> pair.getValue().equals(type))
                .map(pair -> Type.plain(pair.getKey()))
                .findAny()
                .orElseThrow();
    }

    /** For a type that is not nested. */
    public static @Nullable Object toSpark(Type type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Long) value != 0;
            case TINYINT -> ((Long) value).byteValue();
            case SMALLINT -> ((Long) value).shortValue();
            case INTEGER, DATE -> ((Long) value).intValue();
            case REAL -> ((Double) value).floatValue();
            case DECIMAL -> Decimal.apply(Values.toBigDecimal(type, value), type.precision(), type.scale());
            case VARCHAR -> UTF8String.fromBytes(((Bytes) value).array());
            case BINARY -> ((Bytes) value).array();
            default -> value;
        };
    }

    /** Undoes {@link #toSpark}. */
    public static @Nullable Object toTarn(Type type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case REAL, DOUBLE -> ((Number) value).doubleValue();
            case DECIMAL -> Values.fromBigDecimal(type, ((Decimal) value).toJavaBigDecimal());
            case VARCHAR -> Bytes.wrap(((UTF8String) value).getBytes());
            case BINARY -> Bytes.wrap((byte[]) value);
            default -> ((Number) value).longValue();
        };
    }

    private static Column toTarn(StructField field) {
        return new Column(field.name(), toTarn(field.dataType()));
    }
}
