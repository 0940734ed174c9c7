package dev.tarn.execution.function;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.function.kernel.SlotTest;
import java.util.HashSet;
import java.util.List;

/** The values of an IN list, in an open-addressed table. A 64-bit value is its own key; a wider one has its hash. */
final class ValueSet {
    private final long[] keys;
    /** For each key, the number of its value counting from 1, or 0 where the table is empty. */
    private final int[] numbers;

    private final FlatVector wideValues;
    private final SlotTest equal;

    ValueSet(Type type, List<Object> values, Arena arena) {
        // A sparse table makes a miss, the usual outcome, end at its first probe.
        int size = Integer.highestOneBit(values.size() + 8) * 8;
        keys = new long[size];
        numbers = new int[size];
        wideValues = new FlatVector(type, arena);
        equal = SlotTests.equal(type.layout());
        boolean wide = type.layout().width() > Long.BYTES;
        if (wide) {
            wideValues.reset(values.size());
        }
        int count = 0;
        for (Object value : new HashSet<>(values)) {
            if (wide) {
                wideValues.set(count, value);
            }
            long key = wide ? hash(slotOf(count)) : SlotTests.rank(value);
            int at = start(key);
            while (numbers[at] != 0) {
                at = next(at);
            }
            keys[at] = key;
            numbers[at] = ++count;
        }
    }

    int containsRank(long rank) {
        for (int at = start(rank); numbers[at] != 0; at = next(at)) {
            if (keys[at] == rank) {
                return 1;
            }
        }
        return 0;
    }

    int containsWide(long slot) {
        long hash = hash(slot);
        for (int at = start(hash); numbers[at] != 0; at = next(at)) {
            if (keys[at] == hash && equal.test(slot, slotOf(numbers[at] - 1)) != 0) {
                return 1;
            }
        }
        return 0;
    }

    private long hash(long slot) {
        return wideValues.layout() == Layout.BYTES
                ? Slices.hash(Memory.getLong(slot), Memory.getInt(slot + 8))
                : Slices.hash(slot, 16);
    }

    private long slotOf(int index) {
        return wideValues.slots() + 16L * index;
    }

    private int start(long key) {
        return (int) Slices.mix(key) & (keys.length - 1);
    }

    private int next(int at) {
        return (at + 1) & (keys.length - 1);
    }
}
