package dev.tarn.core.text;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.Packed;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.time.ZoneId;

/** Appends the text of values that are not NULL. One for a nested type is for one thread. */
@FunctionalInterface
public interface ValuePrinter {
    /** The words are a slot's: a number or a double's bits, the halves of 128 bits, or an address and a length. */
    void print(long low, long high, TextBuffer out);

    default void print(FlatVector values, int slot, TextBuffer out) {
        boolean narrow = values.layout().width() == Long.BYTES;
        print(narrow ? values.getLong(slot) : values.getLow(slot), narrow ? 0 : values.getHigh(slot), out);
    }

    default void print(Packed value, int item, Layout layout, TextBuffer out) {
        switch (layout) {
            case LONG, DOUBLE -> print(value.getLong(item), 0, out);
            case INT128 -> print(Memory.getLong(value.address(item)), Memory.getLong(value.address(item) + 8), out);
            case BYTES -> print(value.address(item), value.length(item), out);
        }
    }

    /** Prints exactly what {@link ValueText#format} does, the common values without allocating. */
    static ValuePrinter of(Type type, ZoneId zone) {
        return type.isNested() ? new JsonText(zone).printer(type) : new TypedPrinter(type, zone);
    }
}
