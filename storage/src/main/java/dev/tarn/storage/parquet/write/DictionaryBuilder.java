package dev.tarn.storage.parquet.write;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Pages;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Layout;

/** Finds the distinct values of a chunk, unless there are too many for a dictionary to pay. Floats differ by bits. */
final class DictionaryBuilder {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ENTRIES = 1 << 16;
    /** The share of the values after which a dictionary that looks hopeless is given up. */
    private static final int SAMPLE_DIVISOR = 8;

    private static final int SMALLEST_SAMPLE = 256;

    private final Buffer tableBuffer;
    private final Buffer entryBuffer;
    private final Buffer idBuffer;
    /** Copies of the entries' strings, which side by side stay in the cache. */
    private final Pages strings;

    private int mask;
    private int limit;
    private int size;
    private long bytes;

    DictionaryBuilder(Arena arena) {
        this.tableBuffer = arena.newBuffer();
        this.entryBuffer = arena.newBuffer();
        this.idBuffer = arena.newBuffer();
        this.strings = new Pages(arena);
    }

    /** Whether the values now have a dictionary. */
    boolean build(long slots, int count, Layout layout) {
        // Strings gain more from a dictionary, in size and when they are read.
        int repeats = layout == Layout.BYTES ? 2 : 4;
        limit = Math.min(count / repeats, MAX_ENTRIES);
        if (limit == 0) {
            return false;
        }
        mask = 4 * Integer.highestOneBit(limit) - 1;
        Memory.fill(tableBuffer.reserve(4L * (mask + 1)), 4L * (mask + 1), (byte) 0);
        entryBuffer.reserve((long) limit * layout.width());
        idBuffer.reserve(8L * count);
        strings.clear();
        size = 0;
        bytes = 0;
        int sample = count / SAMPLE_DIVISOR < SMALLEST_SAMPLE ? 0 : count / SAMPLE_DIVISOR;
        // Among n draws from d values about n² / 2d are repeats; this asks for half of what the limit would give.
        return add(slots, 0, sample, layout)
                && sample - size >= sample / (4 * SAMPLE_DIVISOR) * repeats
                && add(slots, sample, count, layout);
    }

    int size() {
        return size;
    }

    /** The distinct values, as slots. */
    long entries() {
        return entryBuffer.address();
    }

    /** The entry of each value, as 64-bit slots. */
    long ids() {
        return idBuffer.address();
    }

    private boolean add(long slots, int from, int to, Layout layout) {
        return layout.width() == 8 ? addWords(slots, from, to) : addPairs(slots, from, to, layout == Layout.BYTES);
    }

    private boolean addWords(long slots, int from, int to) {
        long table = tableBuffer.address();
        long entries = entries();
        long ids = ids();
        for (int i = from; i < to; i++) {
            long value = Memory.getLong(slots + 8L * i);
            int place = (int) Slices.mix(value) & mask;
            int id = Memory.getInt(table + 4L * place) - 1;
            while (id >= 0 && Memory.getLong(entries + 8L * id) != value) {
                place = (place + 1) & mask;
                id = Memory.getInt(table + 4L * place) - 1;
            }
            if (id < 0) {
                if (size == limit) {
                    return false;
                }
                id = size++;
                Memory.putInt(table + 4L * place, size);
                Memory.putLong(entries + 8L * id, value);
            }
            Memory.putLong(ids + 8L * i, id);
        }
        return true;
    }

    /** Slots of two words are compared as the bytes that they point to, if they are views, and else as themselves. */
    private boolean addPairs(long slots, int from, int to, boolean views) {
        long table = tableBuffer.address();
        long entries = entries();
        long ids = ids();
        for (int i = from; i < to; i++) {
            long slot = slots + 16L * i;
            long address = addressOf(slot, views);
            int length = lengthOf(slot, views);
            int place = (int) Slices.hash(address, length) & mask;
            int id = Memory.getInt(table + 4L * place) - 1;
            while (id >= 0 && !holds(entries + 16L * id, views, address, length)) {
                place = (place + 1) & mask;
                id = Memory.getInt(table + 4L * place) - 1;
            }
            if (id < 0) {
                bytes += 4L + length;
                if (size == limit || bytes > MAX_BYTES) {
                    return false;
                }
                id = size++;
                Memory.putInt(table + 4L * place, size);
                Memory.putLong(entries + 16L * id, views ? strings.append(address, length) : Memory.getLong(slot));
                Memory.putLong(entries + 16L * id + 8, Memory.getLong(slot + 8));
            }
            Memory.putLong(ids + 8L * i, id);
        }
        return true;
    }

    private static boolean holds(long entry, boolean views, long address, int length) {
        return Slices.equal(addressOf(entry, views), lengthOf(entry, views), address, length);
    }

    private static long addressOf(long slot, boolean view) {
        return view ? Memory.getLong(slot) : slot;
    }

    private static int lengthOf(long slot, boolean view) {
        return view ? Memory.getInt(slot + 8) : 16;
    }
}
