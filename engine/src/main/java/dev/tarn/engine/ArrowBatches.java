package dev.tarn.engine;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.nested.Packed;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The rows of a {@link Result} in Arrow's standard types, a batch at a time. It is a class apart so that Arrow's
 * vectors are loaded only by a program that asks for them.
 *
 * <pre>{@code
 * try (ArrowBatches batches = ArrowBatches.of(session.execute(sql), allocator)) {
 *     while (batches.loadNext()) {
 *         use(batches.root());
 *     }
 * }
 * }</pre>
 */
public final class ArrowBatches implements AutoCloseable {
    private final Result result;
    private final VectorSchemaRoot root;

    private ArrowBatches(Result result, VectorSchemaRoot root) {
        this.result = result;
        this.root = root;
    }

    /** Takes over the result, and closes it when it is closed. */
    public static ArrowBatches of(Result result, BufferAllocator allocator) {
        List<Field> fields = result.columns().stream()
                .map(column -> field(column, result.zone()))
                .toList();
        return new ArrowBatches(result, VectorSchemaRoot.create(new Schema(fields), allocator));
    }

    /** Always the same instance, which {@link #loadNext} fills anew. */
    public VectorSchemaRoot root() {
        return root;
    }

    /** Returns false, and leaves the root empty, after the last rows. */
    public boolean loadNext() {
        Batch batch = result.nextBatch();
        root.clear();
        if (batch == null) {
            return false;
        }
        try (Arena scratch = new Arena(MemoryBudget.unlimited())) {
            Map<Type, FlatVector> slots = new HashMap<>();
            Function<Type, FlatVector> slotFor =
                    type -> slots.computeIfAbsent(type, unseen -> new FlatVector(unseen, scratch))
                            .reset(1);
            for (int i = 0; i < batch.columnCount(); i++) {
                copy(batch.column(i), batch.rowCount(), root.getVector(i), slotFor);
            }
        }
        result.releaseBatch();
        root.setRowCount(batch.rowCount());
        return true;
    }

    @Override
    public void close() {
        result.close();
        root.close();
    }

    private static Field field(Column column, ZoneId zone) {
        Type type = column.type();
        List<Field> children =
                type.children().stream().map(child -> field(child, zone)).toList();
        if (type.kind() == Kind.MAP) {
            Field key = children.get(0);
            List<Field> entry = List.of(
                    new Field(key.getName(), FieldType.notNullable(key.getType()), key.getChildren()), children.get(1));
            children = List.of(new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), entry));
        }
        return new Field(column.name(), FieldType.nullable(arrowType(type, type.zoneOr(zone))), children);
    }

    /** @param slotFor gives a fresh slot, into which an item of a nested value is read */
    private static void copy(Vector source, int rowCount, FieldVector target, Function<Type, FlatVector> slotFor) {
        target.setInitialCapacity(rowCount);
        target.allocateNew();
        for (int row = 0; row < rowCount; row++) {
            set(target, row, source.values(), source.slot(row), slotFor);
        }
    }

    private static void set(
            FieldVector target, int row, FlatVector values, int slot, Function<Type, FlatVector> slotFor) {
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
        } else {
            setNested(target, row, values.type(), new Packed().open(values, slot), slotFor);
        }
    }

    /** Arrow holds a map as a list of structs. */
    private static void setNested(
            FieldVector target, int row, Type type, Packed items, Function<Type, FlatVector> slotFor) {
        int width = type.children().size();
        int first = row;
        FieldVector parts = target;
        if (target instanceof ListVector list) {
            first = list.startNewValue(row);
            list.endValue(row, items.count() / width);
            parts = list.getDataVector();
        }
        for (int item = 0; item < items.count(); item++) {
            FieldVector child = parts;
            if (type.kind() != Kind.ARRAY) {
                ((StructVector) parts).setIndexDefined(first + item / width);
                child = (FieldVector) ((StructVector) parts).getChildByOrdinal(item % width);
            }
            FlatVector slot = slotFor.apply(type.itemType(item));
            items.read(item, slot, 0);
            set(child, first + item / width, slot, 0, slotFor);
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
