package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;

/** Numbers strings, and 128-bit values as the 16 bytes of their slots. */
final class SliceTable extends ValueTable {
    private final boolean strings;

    SliceTable(Type type, Cancellation cancellation, Arena arena) {
        super(type, cancellation, arena);
        this.strings = type.layout() == Layout.BYTES;
    }

    @Override
    boolean find(FlatVector input, int count, int[] ids) {
        for (int i = 0; i < count; i++) {
            ids[i] = hash(input, i);
        }
        return findByHash(input, count, ids);
    }

    @Override
    int probeAll(FlatVector input, int[] hashes, int from, int to) {
        int signs = 0;
        for (int i = from; i < to; i++) {
            hashes[i] = probe(address(input, i), length(input, i), hashes[i]);
            signs |= hashes[i];
        }
        return signs;
    }

    @Override
    void insert(FlatVector input, int[] rows, int count, int[] ids) {
        makeRoom(Math.addExact(size, count));
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int hash = hash(input, row);
            int id = probe(address(input, row), length(input, row), hash);
            if (id == ABSENT) {
                id = size++;
                if (strings) {
                    values.setBytes(id, input.address(row), input.length(row));
                } else {
                    values.setInt128(id, input.getLow(row), input.getHigh(row));
                }
                enter(hash, id);
            }
            ids[row] = id;
        }
    }

    @Override
    void prefetch(int[] hashes, int from, int to) {
        super.prefetch(hashes, from, to);
        long sum = 0;
        for (int i = from; i < to; i++) {
            int id = firstCandidate(hashes[i]);
            sum += id == nullId ? 0 : Memory.getByte(address(values, id) + length(values, id) / 2);
        }
        prefetched = sum;
    }

    private int probe(long address, int length, int hash) {
        int[] entries = index;
        int mask = entries.length - 1;
        int tag = hash & ~mask;
        for (int at = hash & mask; entries[at] != 0; at = (at + 1) & mask) {
            int id = (entries[at] & mask) - 1;
            if ((entries[at] & ~mask) == tag
                    && Slices.equal(address, length, address(values, id), length(values, id))) {
                return id;
            }
        }
        return ABSENT;
    }

    private void makeRoom(int valueCount) {
        values.grow(valueCount);
        if (valueCount > index.length / 2) {
            reindex(hashedLength(valueCount));
        }
    }

    @Override
    void enterStored(int id) {
        enter(hash(values, id), id);
    }

    private int hash(FlatVector vector, int row) {
        return Long.hashCode(Slices.hash(address(vector, row), length(vector, row)));
    }

    private long address(FlatVector vector, int row) {
        return strings ? vector.address(row) : vector.slots() + 16L * row;
    }

    private int length(FlatVector vector, int row) {
        return strings ? vector.length(row) : 16;
    }
}
