package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Pages;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.parquet.encoding.Picks;

/** A vector that plain values are converted into, with the memory that this takes. */
final class ValueReader {
    private final FlatVector vector;
    private final Buffer scratch;
    private final Pages text;

    ValueReader(Type type, Arena arena) {
        this.vector = new FlatVector(type, arena);
        this.scratch = arena.newBuffer();
        this.text = new Pages(arena);
    }

    FlatVector vector() {
        return vector;
    }

    FlatVector reset(int rows) {
        text.clear();
        return vector.reset(rows);
    }

    /** Fills the vector from {@code offset} on. A value that does not fit is an {@link ArithmeticException}. */
    void read(PlainValues values, Picks picks, Conversion conversion, int offset) {
        int width = vector.layout().width();
        long slots = vector.slots() + (long) width * offset;
        if (conversion.steps().isEmpty()) {
            values.read(picks, slots);
            return;
        }
        long converted = scratch.reserve(16L * picks.count());
        values.read(picks, converted);
        for (Step step : conversion.steps()) {
            step.apply(converted, picks.count(), text);
        }
        Memory.copy(converted, slots, (long) width * picks.count());
    }
}
