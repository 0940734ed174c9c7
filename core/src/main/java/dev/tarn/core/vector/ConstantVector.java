package dev.tarn.core.vector;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import org.jspecify.annotations.Nullable;

/** The first slot of {@code values} in every row. A changed value comes in a new instance, so identity can be cached. */
public record ConstantVector(FlatVector values) implements Vector {
    public static ConstantVector of(Type type, @Nullable Object value, Arena arena) {
        return of(value, new FlatVector(type, arena));
    }

    /** Overwrites {@code storage} with the value. */
    public static ConstantVector of(@Nullable Object value, FlatVector storage) {
        storage.reset(1).set(0, value);
        return new ConstantVector(storage);
    }

    @Override
    public int slot(int row) {
        return 0;
    }
}
