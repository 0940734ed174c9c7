package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;

/** A value for each group, which may be replaced any number of times in bounded memory. */
final class KeptValues {
    private final FlatVector values;
    /** For strings, the size of each group's room, which is reused while the next string fits. */
    private final States rooms;

    KeptValues(Type type, Arena arena) {
        this.values = new FlatVector(type, arena);
        this.rooms = new States(1, arena);
    }

    FlatVector values() {
        return values;
    }

    void grow(int groupCount) {
        values.grow(groupCount);
        if (values.layout() == Layout.BYTES) {
            rooms.grow(groupCount);
        }
    }

    void set(int group, FlatVector source, int slot) {
        values.setValid(group);
        if (source.isNull(slot) || values.layout() != Layout.BYTES) {
            share(source, slot, values, group);
            return;
        }
        int length = source.length(slot);
        long room = Memory.getLong(rooms.address(group));
        if (room == 0 || room < length) {
            room = Math.min(Math.max(length, 2 * room), Integer.MAX_VALUE);
            values.allocateBytes(group, (int) room);
            Memory.putLong(rooms.address(group), room);
        }
        Memory.copy(source.address(slot), values.address(group), length);
        values.setView(group, values.address(group), length);
    }

    /** Copies a slot; a string stays where it is. */
    static void share(FlatVector source, int slot, FlatVector target, int row) {
        if (source.isNull(slot)) {
            target.setNull(row);
        } else if (source.layout().width() == 8) {
            target.setLong(row, source.getLong(slot));
        } else {
            target.setInt128(row, source.getLow(slot), source.getHigh(slot));
        }
    }
}
