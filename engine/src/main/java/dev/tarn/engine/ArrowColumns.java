package dev.tarn.engine;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.Packed;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Copies values of one type into one of Arrow's standard vectors. */
final class ArrowColumns {
    private final FieldVector target;
    private final Packed items = new Packed();
    /** For each child of a nested type, what copies it and a slot to read it into. */
    private final List<ArrowColumns> children = new ArrayList<>();

    private final List<FlatVector> slots = new ArrayList<>();

    ArrowColumns(Type type, FieldVector target, Arena scratch) {
        this.target = target;
        FieldVector parent = type.kind() == Kind.MAP ? ((ListVector) target).getDataVector() : target;
        for (Column child : type.children()) {
            children.add(new ArrowColumns(
                    child.type(), parent.getChildrenFromFields().get(children.size()), scratch));
            slots.add(new FlatVector(child.type(), scratch));
        }
    }

    static Field field(Column column, ZoneId zone) {
        Type type = column.type();
        List<Field> children =
                type.children().stream().map(child -> field(child, zone)).toList();
        if (type.kind() == Kind.MAP) {
            Field key = children.get(0);
            List<Field> entry = List.of(
                    new Field(key.getName(), FieldType.notNullable(key.getType()), key.getChildren()), children.get(1));
            children = List.of(new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), entry));
        }
        return new Field(column.name(), FieldType.nullable(arrowType(type, zone)), children);
    }

    void copy(Vector source, int rowCount) {
        target.setInitialCapacity(rowCount);
        target.allocateNew();
        for (int row = 0; row < rowCount; row++) {
            set(row, source.values(), source.slot(row));
        }
    }

    private void set(int row, FlatVector values, int slot) {
        if (values.isNull(slot)) {
            return;
        }
        if (target instanceof BaseVariableWidthVector bytes) {
            bytes.setSafe(row, Memory.toArray(values.address(slot), values.length(slot)));
        } else if (target instanceof BitVector bits) {
            bits.setSafe(row, (int) values.getLong(slot));
        } else if (target instanceof BaseFixedWidthVector numbers) {
            numbers.setIndexDefined(row);
            copyNumber(
                    values, slot, numbers.getDataBuffer(), (long) row * numbers.getTypeWidth(), numbers.getTypeWidth());
        } else if (target instanceof ListVector list) {
            int count = items.open(values, slot).count() / children.size();
            int first = list.startNewValue(row);
            for (int i = 0; children.size() > 1 && i < count; i++) {
                ((StructVector) list.getDataVector()).setIndexDefined(first + i);
            }
            setItems(first);
            list.endValue(row, count);
        } else {
            ((StructVector) target).setIndexDefined(row);
            items.open(values, slot);
            setItems(row);
        }
    }

    private void setItems(int firstRow) {
        for (int item = 0; item < items.count(); item++) {
            int child = item % children.size();
            items.read(item, slots.get(child).reset(1), 0);
            children.get(child).set(firstRow + item / children.size(), slots.get(child), 0);
        }
    }

    private static void copyNumber(FlatVector values, int slot, ArrowBuf data, long offset, int width) {
        boolean wide = values.layout() == Layout.INT128;
        long bits = wide ? values.getLow(slot) : values.getLong(slot);
        if (values.type().kind() == Kind.REAL) {
            bits = Float.floatToRawIntBits((float) values.getDouble(slot));
        }
        switch (width) {
            case Byte.BYTES -> data.setByte(offset, (byte) bits);
            case Short.BYTES -> data.setShort(offset, (short) bits);
            case Integer.BYTES -> data.setInt(offset, (int) bits);
            case Long.BYTES -> data.setLong(offset, bits);
            default -> {
                data.setLong(offset, bits);
                data.setLong(offset + Long.BYTES, wide ? values.getHigh(slot) : bits >> 63);
            }
        }
    }

    private static ArrowType arrowType(Type type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> new ArrowType.Int(Long.bitCount(type.maxInteger()) + 1, true);
            case REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
            case BINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMP_TZ ->
                new ArrowType.Timestamp(TimeUnit.MICROSECOND, zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
            case INTERVAL_YEAR_MONTH -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
            case INTERVAL_DAY_SECOND -> new ArrowType.Duration(TimeUnit.MICROSECOND);
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case STRUCT -> ArrowType.Struct.INSTANCE;
        };
    }
}
