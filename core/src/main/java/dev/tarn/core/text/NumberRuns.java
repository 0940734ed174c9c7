package dev.tarn.core.text;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.FlatVector;

/**
 * Loops for {@link ValueParser#parseLeading}. They take NULL and the spellings on which all parsers of numbers agree, and
 * return the first row that has another.
 */
public final class NumberRuns {
    private NumberRuns() {}

    public static int integers(FlatVector texts, int count, long max, FlatVector target) {
        long views = texts.slots();
        long slots = target.slots();
        boolean nullable = texts.mayHaveNulls();
        for (int row = 0; row < count; row++) {
            if (nullable && texts.isNull(row)) {
                target.setNull(row);
                continue;
            }
            long address = Memory.getLong(views + 16L * row);
            int length = Memory.getInt(views + 16L * row + 8);
            long value = NumberBytes.parseLong(address, length);
            if (value < -max || value > max || NumberBytes.hasLeadingZero(address, length)) {
                return row;
            }
            Memory.putLong(slots + 8L * row, value);
        }
        return count;
    }

    public static int doubles(FlatVector texts, int count, byte point, FlatVector target) {
        long views = texts.slots();
        long slots = target.slots();
        boolean nullable = texts.mayHaveNulls();
        for (int row = 0; row < count; row++) {
            if (nullable && texts.isNull(row)) {
                target.setNull(row);
                continue;
            }
            long address = Memory.getLong(views + 16L * row);
            int length = Memory.getInt(views + 16L * row + 8);
            double value = NumberBytes.parseDouble(address, length, point, true);
            if (Double.isNaN(value) || NumberBytes.hasLeadingZero(address, length)) {
                return row;
            }
            Memory.putDouble(slots + 8L * row, value);
        }
        return count;
    }
}
