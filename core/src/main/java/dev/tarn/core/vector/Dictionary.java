package dev.tarn.core.vector;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The first {@code size} slots of {@code values}, among which may be NULLs, repeats and values that no row uses. The
 * content of one instance never changes, so work on its entries is cached by identity, across batches. Like any vector,
 * it can be read only while a batch that refers to it is valid.
 */
public final class Dictionary {
    private final @Nullable UnpackedArrays unpacked;
    private final int size;
    private @Nullable FlatVector values;

    public Dictionary(FlatVector values, int size) {
        this.unpacked = null;
        this.values = values;
        this.size = size;
    }

    /** Arrays that are packed when their values are first asked for. Only one thread may use it. */
    public Dictionary(UnpackedArrays unpacked, int size) {
        this.unpacked = unpacked;
        this.size = size;
    }

    public Type type() {
        return unpacked == null ? values().type() : unpacked.type();
    }

    public FlatVector values() {
        if (values == null) {
            values = requireNonNull(unpacked).packing().get();
        }
        return values;
    }

    public @Nullable UnpackedArrays unpacked() {
        return unpacked;
    }

    public int size() {
        return size;
    }
}
