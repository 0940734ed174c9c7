package dev.tarn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.time.ZoneId;

/** Reads UTF-8 straight into a vector. It accepts exactly what {@link ValueText#parse} does. */
@FunctionalInterface
public interface ValueParser {
    /** Returns false, and leaves the row undefined, if the text spells no value of the type. */
    boolean parse(long address, int length, FlatVector target, int row);

    static ValueParser of(Type type, ZoneId zone) {
        return (address, length, target, row) -> {
            Object value = ValueText.parse(type, new String(Memory.toArray(address, length), UTF_8), zone);
            if (value != null) {
                target.set(row, value);
            }
            return value != null;
        };
    }
}
