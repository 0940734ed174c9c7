package dev.tarn.execution.hash;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;

/** Numbers strings, and 128-bit values as the 16 bytes of their slots. */
final class SliceTable extends ValueTable {
    private final boolean strings;

    SliceTable(Type type, Arena arena) {
        super(type, arena);
        this.strings = type.layout() == Layout.BYTES;
    }

    @Override
    boolean find(FlatVector input, int count, int[] ids) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            ids[i] = probe(address(input, i), length(input, i));
            signs |= ids[i];
        }
        return signs < 0;
    }

    @Override
    void insert(FlatVector input, int[] rows, int count, int[] ids) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int id = probe(address(input, row), length(input, row));
            ids[row] = id == ABSENT ? append(input, row) : id;
        }
    }

    private int probe(long address, int length) {
        int[] entries = index;
        int mask = entries.length - 1;
        long hash = Slices.hash(address, length);
        int tag = tag(hash, mask);
        for (int at = home(hash, mask); entries[at] != 0; at = (at + 1) & mask) {
            int id = (entries[at] & mask) - 1;
            if ((entries[at] & ~mask) == tag
                    && Slices.equal(address, length, address(values, id), length(values, id))) {
                return id;
            }
        }
        return ABSENT;
    }

    private int append(FlatVector input, int row) {
        int id = size++;
        values.grow(size);
        if (strings) {
            values.setBytes(id, input.address(row), input.length(row));
        } else {
            values.setInt128(id, input.getLow(row), input.getHigh(row));
        }
        int firstMissing = id;
        if (size > index.length / 2) {
            replaceIndex(hashedLength(size));
            firstMissing = 0;
        }
        for (int missing = firstMissing; missing < size; missing++) {
            if (missing != nullId) {
                enter(Slices.hash(address(values, missing), length(values, missing)), missing);
            }
        }
        return id;
    }

    private long address(FlatVector vector, int row) {
        return strings ? vector.address(row) : vector.slots() + 16L * row;
    }

    private int length(FlatVector vector, int row) {
        return strings ? vector.length(row) : 16;
    }
}
