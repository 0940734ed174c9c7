package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import java.util.Arrays;

/** Which rows of a page hold a value. A page stores none for a NULL, so rows and values are numbered apart. */
final class Levels {
    private final Buffer buffer;
    private long bitmap;
    private int word;
    private int valuesBeforeWord;
    private int[] valueIndexes = new int[0];
    private int[] valuePlaces = new int[0];
    private int[] nullPlaces = new int[0];
    private int valueCount;
    private int nullCount;

    Levels(Buffer buffer) {
        this.buffer = buffer;
    }

    /** Starts on a page, and returns the number of its values. */
    int open(HybridDecoder levels, int definedAt, int rowCount) {
        if (levels.isAll(definedAt)) {
            return rowCount;
        }
        bitmap = levels.toBitmap(definedAt, buffer);
        word = 0;
        valuesBeforeWord = 0;
        int values = 0;
        for (long row = 0; row < rowCount; row += Long.SIZE) {
            values += Long.bitCount(Memory.getLong(bitmap + (row >>> 3)));
        }
        return values;
    }

    /** The values of those rows that have one, on a page with NULLs. The rows lie after those of the last call. */
    Picks valuesOf(Picks rows) {
        int count = rows.count();
        if (valueIndexes.length < count) {
            valueIndexes = new int[count];
            valuePlaces = new int[count];
            nullPlaces = new int[count];
        }
        int values = 0;
        for (int place = 0; place < count; place++) {
            int row = rows.get(place);
            for (; word < row >>> 6; word++) {
                valuesBeforeWord += Long.bitCount(Memory.getLong(bitmap + 8L * word));
            }
            long bits = Memory.getLong(bitmap + 8L * word);
            valueIndexes[values] = valuesBeforeWord + Long.bitCount(bits & ((1L << row) - 1));
            valuePlaces[values] = place;
            nullPlaces[place - values] = place;
            values += (int) (bits >>> row) & 1;
        }
        valueCount = values;
        nullCount = count - values;
        return new Picks(valueIndexes, 0, values, 0);
    }

    /** Moves the ids of the values last asked for to the places of their rows, and fills the gaps. */
    void spread(int[] ids, int offset, int nullId) {
        if (valueCount == 0) {
            Arrays.fill(ids, offset, offset + nullCount, nullId);
            return;
        }
        for (int i = valueCount - 1; i >= 0; i--) {
            ids[offset + valuePlaces[i]] = ids[offset + i];
        }
        for (int i = 0; i < nullCount; i++) {
            ids[offset + nullPlaces[i]] = nullId;
        }
    }

    /** Moves the values last asked for to the places of their rows, and marks the gaps. */
    void spread(FlatVector vector, int offset) {
        if (vector.layout().width() == 8) {
            for (int i = valueCount - 1; i >= 0; i--) {
                vector.setLong(offset + valuePlaces[i], vector.getLong(offset + i));
            }
        } else {
            for (int i = valueCount - 1; i >= 0; i--) {
                vector.setInt128(offset + valuePlaces[i], vector.getLow(offset + i), vector.getHigh(offset + i));
            }
        }
        for (int i = 0; i < nullCount; i++) {
            vector.setNull(offset + nullPlaces[i]);
        }
    }
}
