package dev.tarn.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.engine.JavaValues;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of the current batch, copied to the heap so that a getter needs no lock against a close on another thread. */
final class CopiedColumn {
    private final Type type;
    private final Layout layout;
    private final ZoneId zone;
    private boolean[] nulls = new boolean[0];
    /** The slots of a LONG or a DOUBLE. */
    private long[] words = new long[0];
    /** For the other layouts, a String or a single value. */
    private @Nullable Object[] objects = new Object[0];

    private byte[] scratch = new byte[0];

    CopiedColumn(Type type, ZoneId zone) {
        this.type = type;
        this.layout = type.layout();
        this.zone = zone;
    }

    void load(Vector vector, int rowCount) {
        if (nulls.length < rowCount) {
            nulls = new boolean[rowCount];
            words = new long[rowCount];
        }
        FlatVector values = vector.values();
        int[] slots = Vectors.slotsOf(vector);
        for (int row = 0; row < rowCount; row++) {
            nulls[row] = values.isNull(slots[row]);
        }
        if (layout.width() == Long.BYTES) {
            for (int row = 0; row < rowCount; row++) {
                words[row] = values.getLong(slots[row]);
            }
            return;
        }
        // A young array takes young objects at no cost to the collector.
        objects = new Object[rowCount];
        for (int row = 0; row < rowCount; row++) {
            if (!nulls[row]) {
                objects[row] = type.kind() == Kind.VARCHAR ? decode(values, slots[row]) : values.get(slots[row]);
            }
        }
    }

    boolean isNull(int row) {
        return nulls[row];
    }

    Object value(int row) {
        return type.kind() == Kind.VARCHAR
                ? single(row)
                : Objects.requireNonNull(JavaValues.toJava(type, single(row), zone));
    }

    String text(int row) {
        return type.kind() == Kind.VARCHAR ? (String) single(row) : ValueText.format(type, single(row), zone);
    }

    long longValue(int row) throws SQLException {
        return type.isInteger() ? words[row] : Conversions.convert(value(row), Long.class);
    }

    double doubleValue(int row) throws SQLException {
        return type.isFloating() ? Double.longBitsToDouble(words[row]) : Conversions.convert(value(row), Double.class);
    }

    private Object single(int row) {
        return switch (layout) {
            case LONG -> Long.valueOf(words[row]);
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(words[row]));
            case INT128, BYTES -> Objects.requireNonNull(objects[row]);
        };
    }

    private String decode(FlatVector values, int slot) {
        int length = values.length(slot);
        if (scratch.length < length) {
            scratch = new byte[length];
        }
        Memory.copy(values.address(slot), scratch, 0, length);
        return new String(scratch, 0, length, UTF_8);
    }
}
