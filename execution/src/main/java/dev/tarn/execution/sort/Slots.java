package dev.tarn.execution.sort;

import dev.tarn.core.vector.FlatVector;

/** Moves single values between vectors of one layout. */
public final class Slots {
    private Slots() {}

    /** Copies a slot to a fresh row; a string stays where it is. */
    public static void share(FlatVector source, int slot, FlatVector target, int row) {
        if (source.isNull(slot)) {
            target.setNull(row);
        } else if (source.layout().width() == 8) {
            target.setLong(row, source.getLong(slot));
        } else {
            target.setInt128(row, source.getLow(slot), source.getHigh(slot));
        }
    }
}
