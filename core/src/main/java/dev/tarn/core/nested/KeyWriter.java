package dev.tarn.core.nested;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes a nested value as a key: bytes that are equal where values are not distinct, and that order as SQL orders them.
 * So the two zeros are one, as are all NaNs, a map's entries are sorted, and a NULL item is the greatest. For one thread.
 *
 * <p>An item is a tag and then, big-endian, its value. A nested value is its items and {@link #END}. In a string a zero is
 * followed by 1, and two zeros end it.
 */
public final class KeyWriter {
    static final byte END = 0;
    static final byte VALUE = 1;
    static final byte NULL = 2;

    private final List<Packed> cursors = new ArrayList<>();
    private ByteBuffer out = ByteBuffer.allocate(64);
    private boolean metNull;

    /** The key of a whole value, in the first {@link #length} bytes of an array that is reused. */
    public byte[] write(Type type, long address, int length) {
        out.clear();
        metNull = false;
        writeNested(type, address, length, 0);
        return out.array();
    }

    public int length() {
        return out.position();
    }

    /** Whether the last value had a NULL in it, at any depth. */
    public boolean metNull() {
        return metNull;
    }

    /** The key of one item, of any type, which may be NULL. */
    public Bytes keyOf(Type type, Packed items, int item) {
        out.clear();
        writeItem(type, items, item, 0);
        return Bytes.wrap(Arrays.copyOf(out.array(), length()));
    }

    private void writeNested(Type type, long address, int length, int depth) {
        if (depth == cursors.size()) {
            cursors.add(new Packed());
        }
        Packed items = cursors.get(depth).open(address, length);
        if (type.kind() == Kind.MAP && items.count() > 2) {
            writeSortedEntries(type, items, depth + 1);
        } else {
            for (int i = 0; i < items.count(); i++) {
                writeItem(type.itemType(i), items, i, depth + 1);
            }
        }
        room(1).put(END);
    }

    private void writeSortedEntries(Type map, Packed items, int depth) {
        int start = length();
        byte[][] entries = new byte[items.count() / 2][];
        for (int i = 0; i < entries.length; i++) {
            int from = length();
            writeItem(map.itemType(0), items, 2 * i, depth);
            writeItem(map.itemType(1), items, 2 * i + 1, depth);
            entries[i] = Arrays.copyOfRange(out.array(), from, length());
        }
        Arrays.sort(entries, Arrays::compareUnsigned);
        out.position(start);
        for (byte[] entry : entries) {
            out.put(entry);
        }
    }

    private void writeItem(Type type, Packed items, int item, int depth) {
        if (items.isNull(item)) {
            metNull = true;
            room(1).put(NULL);
            return;
        }
        room(1 + 2 * Long.BYTES).put(VALUE);
        switch (type.layout()) {
            case LONG -> out.putLong(items.getLong(item) ^ Long.MIN_VALUE);
            case DOUBLE -> out.putLong(Values.rankOfDouble(items.getDouble(item)) ^ Long.MIN_VALUE);
            case INT128 ->
                out.putLong(Memory.getLong(items.address(item) + 8) ^ Long.MIN_VALUE)
                        .putLong(Memory.getLong(items.address(item)));
            case BYTES -> {
                if (type.isNested()) {
                    writeNested(type, items.address(item), items.length(item), depth);
                } else {
                    writeString(items.address(item), items.length(item));
                }
            }
        }
    }

    private void writeString(long address, int length) {
        ByteBuffer target = room(Math.toIntExact(2L * length + 2));
        for (int i = 0; i < length; i++) {
            byte next = Memory.getByte(address + i);
            target.put(next);
            if (next == 0) {
                target.put(VALUE);
            }
        }
        target.put(END).put(END);
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Math.addExact(out.capacity(), Math.max(bytes, out.capacity() / 2)))
                    .put(out.flip());
        }
        return out;
    }
}
