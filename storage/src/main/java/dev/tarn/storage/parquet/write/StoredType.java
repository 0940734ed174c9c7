package dev.tarn.storage.parquet.write;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Layout;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.encoding.ByteSink;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * How a flat column or field is stored: its place in the schema, and the PLAIN form of its values.
 *
 * @param definedAt its greatest definition level
 * @param repetition its greatest repetition level
 */
record StoredType(SchemaElement field, Layout layout, List<String> path, int definedAt, int repetition) {
    private static final int INT32_PRECISION = 9;

    Type physical() {
        return field.type;
    }

    /** Appends the values of a row of slots, none of them NULL. */
    void writePlain(long slots, int count, ByteSink out) {
        switch (physical()) {
            case BOOLEAN -> BitPacking.pack(slots, count, count, 1, out);
            case INT64, DOUBLE -> out.write(slots, 8 * count);
            case INT32 -> {
                long to = out.allocate(4L * count);
                for (int i = 0; i < count; i++) {
                    Memory.putInt(to + 4L * i, Memory.getInt(slots + 8L * i));
                }
            }
            case FLOAT -> {
                long to = out.allocate(4L * count);
                for (int i = 0; i < count; i++) {
                    Memory.putInt(to + 4L * i, Float.floatToRawIntBits((float) Memory.getDouble(slots + 8L * i)));
                }
            }
            case FIXED_LEN_BYTE_ARRAY -> {
                long to = out.allocate(16L * count);
                for (long at = 0; at < 16L * count; at += 16) {
                    Memory.putLong(to + at, Long.reverseBytes(Memory.getLong(slots + at + 8)));
                    Memory.putLong(to + at + 8, Long.reverseBytes(Memory.getLong(slots + at)));
                }
            }
            case BYTE_ARRAY -> writeStrings(slots, count, out);
            case INT96 -> throw new IllegalStateException("INT96 is never written");
        }
    }

    private static void writeStrings(long slots, int count, ByteSink out) {
        long total = 4L * count;
        for (int i = 0; i < count; i++) {
            total += Memory.getInt(slots + 16L * i + 8);
        }
        long to = out.allocate(total);
        for (int i = 0; i < count; i++) {
            int length = Memory.getInt(slots + 16L * i + 8);
            Memory.putInt(to, length);
            Memory.copyLoosely(Memory.getLong(slots + 16L * i), to + 4, length);
            to += 4L + length;
        }
    }

    /** Gives both annotations where there are two, since older readers know only the converted type. */
    static SchemaElement describe(Column column, SchemaElement field) {
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (column.type().kind()) {
            case BOOLEAN -> field.setType(Type.BOOLEAN);
            case TINYINT -> annotate(field, Type.INT32, ConvertedType.INT_8, integer(8));
            case SMALLINT -> annotate(field, Type.INT32, ConvertedType.INT_16, integer(16));
            case INTEGER -> field.setType(Type.INT32);
            case BIGINT -> field.setType(Type.INT64);
            case REAL -> field.setType(Type.FLOAT);
            case DOUBLE -> field.setType(Type.DOUBLE);
            case DECIMAL -> decimal(column, field);
            case VARCHAR -> annotate(field, Type.BYTE_ARRAY, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
            case BINARY -> field.setType(Type.BYTE_ARRAY);
            case DATE -> annotate(field, Type.INT32, ConvertedType.DATE, LogicalType.DATE(new DateType()));
            case TIME ->
                annotate(field, Type.INT64, ConvertedType.TIME_MICROS, LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP -> timestamp(field, new TimestampType(false, micros));
            case TIMESTAMP_TZ -> timestamp(field, new TimestampType(true, micros));
            case ARRAY ->
                field.setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType()));
            case MAP ->
                field.setNum_children(1)
                        .setConverted_type(ConvertedType.MAP)
                        .setLogicalType(LogicalType.MAP(new MapType()));
            case STRUCT -> field.setNum_children(column.type().children().size());
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_SECOND ->
                throw TarnException.notSupported("writing the column " + column + " to Parquet; cast it first");
        };
    }

    private static SchemaElement decimal(Column column, SchemaElement field) {
        int precision = column.type().precision();
        int scale = column.type().scale();
        Type physical = precision <= INT32_PRECISION ? Type.INT32 : Type.INT64;
        if (column.type().layout() == Layout.INT128) {
            physical = Type.FIXED_LEN_BYTE_ARRAY;
            field.setType_length(16);
        }
        return annotate(field, physical, ConvertedType.DECIMAL, LogicalType.DECIMAL(new DecimalType(scale, precision)))
                .setPrecision(precision)
                .setScale(scale);
    }

    private static SchemaElement timestamp(SchemaElement field, TimestampType type) {
        return annotate(field, Type.INT64, ConvertedType.TIMESTAMP_MICROS, LogicalType.TIMESTAMP(type));
    }

    private static LogicalType integer(int bits) {
        return LogicalType.INTEGER(new IntType((byte) bits, true));
    }

    private static SchemaElement annotate(
            SchemaElement field, Type physical, ConvertedType converted, LogicalType logical) {
        return field.setType(physical).setConverted_type(converted).setLogicalType(logical);
    }
}
