package dev.tarn.storage.parquet.metadata;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.metadata.Leaf.Form;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** Gives a primitive field its SQL type. An annotation that is unknown, or does not suit the field, is ignored. */
final class LeafTypes {
    private static final Type UNSIGNED_BIGINT = Type.decimal(20, 0);

    private record Meaning(Type type, Form form) {
        static Meaning direct(Type type) {
            return new Meaning(type, Form.DIRECT);
        }
    }

    private LeafTypes() {}

    /** A logical type from a newer format is parsed as an empty union, which Thrift cannot even compare. */
    static void dropUnknownAnnotation(SchemaElement field) {
        if (hasUnknownAnnotation(field)) {
            field.unsetLogicalType();
        }
    }

    /** Whether writers compare the field's values as Tarn does those that it reads from it. */
    static boolean hasKnownOrder(SchemaElement field) {
        LogicalType logical = field.logicalType;
        return !hasUnknownAnnotation(field)
                && field.converted_type != ConvertedType.INTERVAL
                && (logical == null || !(logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY()));
    }

    private static boolean hasUnknownAnnotation(SchemaElement field) {
        LogicalType logical = field.logicalType;
        return logical != null
                && (!logical.isSet()
                        || (logical.isSetTIME() && !logical.getTIME().unit.isSet())
                        || (logical.isSetTIMESTAMP()
                                && !logical.getTIMESTAMP().unit.isSet()));
    }

    static Leaf of(SchemaElement field, int definedAt, int repetition, int position) {
        int valueBytes = switch (field.type) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> {
                check(field.type_length > 0, "a column of fixed length has none");
                yield field.type_length;
            }
        };
        Meaning meaning = meaning(field, annotation(field), valueBytes);
        boolean isInNullable = definedAt > (field.repetition_type == FieldRepetitionType.OPTIONAL ? 1 : 0);
        return new Leaf(
                meaning.type, field.type, valueBytes, meaning.form, definedAt, isInNullable, repetition, position);
    }

    private static Meaning meaning(SchemaElement field, LogicalType logical, int valueBytes) {
        if (logical.isSetUNKNOWN()) {
            return new Meaning(Type.INTEGER, Form.ALWAYS_NULL);
        }
        return switch (field.type) {
            case BOOLEAN -> Meaning.direct(Type.BOOLEAN);
            case FLOAT -> Meaning.direct(Type.REAL);
            case DOUBLE -> Meaning.direct(Type.DOUBLE);
            case INT96 -> Meaning.direct(Type.TIMESTAMP);
            case INT32, INT64 -> ofInteger(logical, valueBytes == 8);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ofBytes(logical, valueBytes);
        };
    }

    private static Meaning ofInteger(LogicalType logical, boolean wide) {
        if (logical.isSetDECIMAL()) {
            return Meaning.direct(decimal(logical.getDECIMAL()));
        }
        if (logical.isSetDATE() && !wide) {
            return Meaning.direct(Type.DATE);
        }
        if (logical.isSetTIME()) {
            return new Meaning(Type.TIME, form(logical.getTIME().unit));
        }
        if (logical.isSetTIMESTAMP()) {
            TimestampType timestamp = logical.getTIMESTAMP();
            return new Meaning(timestamp.isAdjustedToUTC ? Type.TIMESTAMP_TZ : Type.TIMESTAMP, form(timestamp.unit));
        }
        boolean signed = !logical.isSetINTEGER() || logical.getINTEGER().isSigned;
        if (wide) {
            return signed ? Meaning.direct(Type.BIGINT) : new Meaning(UNSIGNED_BIGINT, Form.UNSIGNED);
        }
        return switch (logical.isSetINTEGER() ? logical.getINTEGER().bitWidth : 32) {
            case 8 -> Meaning.direct(signed ? Type.TINYINT : Type.SMALLINT);
            case 16 -> Meaning.direct(signed ? Type.SMALLINT : Type.INTEGER);
            default -> signed ? Meaning.direct(Type.INTEGER) : new Meaning(Type.BIGINT, Form.UNSIGNED);
        };
    }

    private static Meaning ofBytes(LogicalType logical, int fixedLength) {
        if (logical.isSetDECIMAL()) {
            return new Meaning(decimal(logical.getDECIMAL()), Form.BIG_ENDIAN);
        }
        if (logical.isSetUUID() && fixedLength == 16) {
            return new Meaning(Type.VARCHAR, Form.UUID);
        }
        if (logical.isSetFLOAT16() && fixedLength == 2) {
            return new Meaning(Type.REAL, Form.FLOAT16);
        }
        boolean text = logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON();
        return Meaning.direct(text ? Type.VARCHAR : Type.BINARY);
    }

    /** A decimal of over 38 digits is read as far as its values fit 38. */
    private static Type decimal(DecimalType decimal) {
        int precision = Math.min(decimal.precision, Type.MAX_PRECISION);
        check(
                precision > 0 && decimal.scale >= 0 && decimal.scale <= precision,
                "the scale of a decimal is negative, or above its precision or 38");
        return Type.decimal(precision, decimal.scale);
    }

    private static Form form(TimeUnit unit) {
        return unit.isSetMILLIS() ? Form.MILLIS : unit.isSetNANOS() ? Form.NANOS : Form.DIRECT;
    }

    /** The logical type, or the one that an older writer's converted type stands for, or an empty one. */
    private static LogicalType annotation(SchemaElement field) {
        if (field.isSetLogicalType()) {
            return field.logicalType;
        }
        if (!field.isSetConverted_type()) {
            return new LogicalType();
        }
        ConvertedType converted = field.converted_type;
        return switch (converted) {
            case UTF8, ENUM, JSON -> LogicalType.STRING(new StringType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(field.scale, field.precision));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS, TIME_MICROS -> LogicalType.TIME(new TimeType(false, unit(converted)));
            // The format calls these instants, but their writers stored wall-clock times under them just as well.
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> LogicalType.TIMESTAMP(new TimestampType(false, unit(converted)));
            case INT_8, UINT_8 -> LogicalType.INTEGER(new IntType((byte) 8, converted == ConvertedType.INT_8));
            case INT_16, UINT_16 -> LogicalType.INTEGER(new IntType((byte) 16, converted == ConvertedType.INT_16));
            case UINT_32 -> LogicalType.INTEGER(new IntType((byte) 32, false));
            case UINT_64 -> LogicalType.INTEGER(new IntType((byte) 64, false));
            default -> new LogicalType();
        };
    }

    private static TimeUnit unit(ConvertedType converted) {
        return converted == ConvertedType.TIME_MILLIS || converted == ConvertedType.TIMESTAMP_MILLIS
                ? TimeUnit.MILLIS(new MilliSeconds())
                : TimeUnit.MICROS(new MicroSeconds());
    }
}
