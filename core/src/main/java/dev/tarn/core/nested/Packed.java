package dev.tarn.core.nested;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.FlatVector;

/**
 * A reusable cursor on one nested value, which is a sequence of items: an array's elements, a struct's fields, or a
 * map's keys and values in turn.
 *
 * <pre>bytes of the items | a word for each item | a byte for each item, 1 if NULL | the count, in 4 bytes</pre>
 *
 * A word is a LONG or a DOUBLE itself. For the other layouts it has the offset of the item's bytes in its high half and
 * their length in its low half. Equal values may be packed differently, so these bytes are never compared or hashed.
 */
public final class Packed {
    static final int COUNT_BYTES = Integer.BYTES;
    static final int ITEM_BYTES = Long.BYTES + 1;

    private long start;
    private long words;
    private long nulls;
    private int count;

    public Packed open(long address, int length) {
        start = address;
        count = Memory.getInt(address + length - COUNT_BYTES);
        nulls = address + length - COUNT_BYTES - count;
        words = nulls - 8L * count;
        return this;
    }

    /** The slot must not be NULL. */
    public Packed open(FlatVector vector, int slot) {
        return open(vector.address(slot), vector.length(slot));
    }

    /** The items, of which a map has two for each entry. */
    public int count() {
        return count;
    }

    public boolean isNull(int item) {
        return Memory.getByte(nulls + item) != 0;
    }

    public long getLong(int item) {
        return Memory.getLong(words + 8L * item);
    }

    public double getDouble(int item) {
        return Memory.getDouble(words + 8L * item);
    }

    /** Where the bytes of a string, a nested value or a 128-bit integer start. */
    public long address(int item) {
        return start + (getLong(item) >>> 32);
    }

    public int length(int item) {
        return (int) getLong(item);
    }

    /** Puts an item, or its NULL, in a fresh slot. Bytes are shared with this value, not copied. */
    public void read(int item, FlatVector target, int slot) {
        if (isNull(item)) {
            target.setNull(slot);
            return;
        }
        switch (target.layout()) {
            case LONG, DOUBLE -> target.setLong(slot, getLong(item));
            case INT128 -> target.setInt128(slot, Memory.getLong(address(item)), Memory.getLong(address(item) + 8));
            case BYTES -> target.setView(slot, address(item), length(item));
        }
    }
}
