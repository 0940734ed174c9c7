package dev.tarn.core.vector;

/**
 * The first {@code size} slots of {@code values}, among which may be NULLs, repeats and values that no row uses. The
 * content of one instance never changes, so work on its entries is cached by identity, across batches. Like any vector,
 * it can be read only while a batch that refers to it is valid.
 */
public final class Dictionary {
    private final FlatVector values;
    private final int size;

    public Dictionary(FlatVector values, int size) {
        this.values = values;
        this.size = size;
    }

    public FlatVector values() {
        return values;
    }

    public int size() {
        return size;
    }
}
