package dev.tarn.core.type;

/** How a value is held. All types share four layouts, so a loop is written for a layout, never for a type. */
public enum Layout {
    /** A 64-bit integer; singly, a {@link Long}. */
    LONG(8),
    /** A 64-bit float; singly, a {@link Double}. */
    DOUBLE(8),
    /** A 128-bit integer, low half first; singly, a {@link java.math.BigInteger}. */
    INT128(16),
    /** A view: the address of the bytes, then their length as a 64-bit integer; singly, {@link Bytes}. */
    BYTES(16);

    private final int width;

    Layout(int width) {
        this.width = width;
    }

    /** The bytes that one slot of a vector takes. */
    public int width() {
        return width;
    }
}
