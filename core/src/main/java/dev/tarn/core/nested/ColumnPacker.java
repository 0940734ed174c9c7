package dev.tarn.core.nested;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.FlatVector;

/**
 * Packs many nested values at once from columns of their items. Its loops run over all items and not over each value's,
 * so short arrays of varying lengths cost no more than long ones. Equal items give equal bytes.
 */
public final class ColumnPacker {
    private static final int WORDS = 0;
    private static final int NULLS = 8;
    private static final int USED = 16;
    private static final int CURSOR = 24;

    /** For each value: where the word and the flag of entry 0 would lie, and the bytes that its items take so far. */
    private final Buffer cursors;

    public ColumnPacker(Arena arena) {
        this.cursors = arena.newBuffer();
    }

    /**
     * Fills the first {@code count} slots of the target, whose NULLs stay. An entry is one slot of all parts: an array's
     * element, a map's key and value, or all fields of a struct.
     *
     * @param starts the first entry of each value, and then the number of entries
     * @param owners the value of each entry
     */
    public void pack(FlatVector[] parts, int[] starts, int[] owners, int count, FlatVector target) {
        int entryCount = starts[count];
        Memory.fill(cursors.reserve((long) CURSOR * count), (long) CURSOR * count, (byte) 0);
        boolean hasBytes = false;
        for (FlatVector part : parts) {
            if (!isWord(part)) {
                measure(part, owners, entryCount);
                hasBytes = true;
            }
        }
        allocate(parts.length, starts, count, target);
        for (int index = 0; index < parts.length; index++) {
            if (isWord(parts[index])) {
                writeWords(parts[index], index, parts.length, owners, entryCount);
            } else {
                writeBytes(parts[index], index, parts.length, owners, entryCount, target);
            }
        }
        if (hasBytes) {
            mendFirstWords(parts[0], parts.length, starts, count);
        }
    }

    private void measure(FlatVector part, int[] owners, int entryCount) {
        long used = cursors.address() + USED;
        for (int entry = 0; entry < entryCount; entry++) {
            long at = used + (long) CURSOR * owners[entry];
            Memory.putLong(at, Memory.getLong(at) + length(part, entry));
        }
    }

    private void allocate(int width, int[] starts, int count, FlatVector target) {
        long cursor = cursors.address();
        for (int value = 0; value < count; value++, cursor += CURSOR) {
            long before = (long) width * starts[value];
            long items = (long) width * starts[value + 1] - before;
            long bytes = Memory.getLong(cursor + USED);
            long size = bytes + items * Packed.ITEM_BYTES + Packed.COUNT_BYTES;
            Packer.checkSize(size);
            long words = target.allocateBytes(value, (int) size) + bytes;
            Memory.putLong(cursor + WORDS, words - 8 * before);
            Memory.putLong(cursor + NULLS, words + 8 * items - before);
            Memory.putLong(cursor + USED, 0);
            Memory.putInt(words + items * Packed.ITEM_BYTES, (int) items);
        }
    }

    private void writeWords(FlatVector part, int index, int width, int[] owners, int entryCount) {
        long base = cursors.address();
        long slots = part.slots();
        long item = index;
        for (int entry = 0; entry < entryCount; entry++, item += width) {
            long cursor = base + (long) CURSOR * owners[entry];
            int valid = part.validBit(entry);
            Memory.putLong(Memory.getLong(cursor + WORDS) + 8 * item, Memory.getLong(slots + 8L * entry) & -valid);
            Memory.putByte(Memory.getLong(cursor + NULLS) + item, (byte) (valid ^ 1));
        }
    }

    private void writeBytes(FlatVector part, int index, int width, int[] owners, int entryCount, FlatVector target) {
        long base = cursors.address();
        boolean views = part.layout() == Layout.BYTES;
        boolean nullable = part.mayHaveNulls();
        long slot = part.slots();
        long values = target.slots();
        long item = index;
        for (int entry = 0; entry < entryCount; entry++, item += width, slot += 16) {
            int owner = owners[entry];
            long cursor = base + (long) CURSOR * owner;
            long offset = Memory.getLong(cursor + USED);
            int valid = nullable ? part.validBit(entry) : 1;
            int length = (views ? Memory.getInt(slot + 8) : 16) & -valid;
            long from = views ? Memory.getLong(slot) : slot;
            long to = Memory.getLong(values + 16L * owner) + offset;
            if (length > Long.BYTES) {
                Memory.copyLoosely(from, to, length);
            } else if (length > 0) {
                Memory.putLong(to, Memory.getLong(from));
            }
            Memory.putLong(cursor + USED, offset + length);
            Memory.putLong(Memory.getLong(cursor + WORDS) + 8 * item, (offset << 32) | length);
            Memory.putByte(Memory.getLong(cursor + NULLS) + item, (byte) (valid ^ 1));
        }
    }

    /** Copying a value's last bytes may have run over into its first word. */
    private void mendFirstWords(FlatVector part, int width, int[] starts, int count) {
        long cursor = cursors.address();
        boolean words = isWord(part);
        for (int value = 0; value < count; value++, cursor += CURSOR) {
            int entry = starts[value];
            if (entry < starts[value + 1]) {
                long word = words ? part.getLong(entry) & -part.validBit(entry) : length(part, entry);
                Memory.putLong(Memory.getLong(cursor + WORDS) + 8L * width * entry, word);
            }
        }
    }

    private static boolean isWord(FlatVector part) {
        return part.layout().width() == Long.BYTES;
    }

    /** 0 for NULL. */
    private static int length(FlatVector part, int entry) {
        return (part.layout() == Layout.BYTES ? part.length(entry) : 16) & -part.validBit(entry);
    }
}
