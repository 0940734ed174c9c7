package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;

/** Which rows of a page hold a value. A page stores none for a NULL, so rows and values are numbered apart. */
final class Levels {
    private final Buffer buffer;
    private long bitmap;
    private int word;
    private int valuesBeforeWord;
    private int[] valueIndexes = new int[0];

    /** A bit for each of the rows last asked for, set if it has a value. */
    private final long[] present = new long[Batch.CAPACITY / Long.SIZE];

    private int rowCount;
    private int valueCount;

    Levels(Buffer buffer) {
        this.buffer = buffer;
    }

    /** Starts on a page, and returns the number of its values. */
    int open(HybridDecoder levels, int definedAt, int pageRows) {
        if (levels.isAll(definedAt)) {
            return pageRows;
        }
        bitmap = levels.toBitmap(definedAt, buffer);
        word = 0;
        valuesBeforeWord = 0;
        int values = 0;
        for (long row = 0; row < pageRows; row += Long.SIZE) {
            values += Long.bitCount(Memory.getLong(bitmap + (row >>> 3)));
        }
        return values;
    }

    /** The values of those rows that have one, on a page with NULLs. The rows lie after those of the last call. */
    Picks valuesOf(Picks rows) {
        rowCount = rows.count();
        return rows.isDense() ? valuesOfRange(rows.get(0)) : valuesOfEach(rows);
    }

    /** Moves the ids of the values last asked for to the places of their rows, and fills the gaps. */
    void spread(int[] ids, int offset, int nullId) {
        int value = offset + valueCount;
        for (int place = rowCount - 1; place >= 0; place--) {
            int bit = isPresent(place);
            value -= bit;
            ids[offset + place] = ((ids[value] ^ nullId) & -bit) ^ nullId;
        }
    }

    /** Moves the values last asked for to the places of their rows, and marks the gaps. */
    void spread(FlatVector vector, int offset) {
        long width = vector.layout().width();
        long slots = vector.slots() + width * offset;
        long from = slots + width * valueCount;
        // A gap gets a copy of its neighbour, so that NULLs cause no branch to mispredict.
        for (int place = rowCount - 1; place >= 0; place--) {
            from -= width & -isPresent(place);
            Memory.putLong(slots + width * place, Memory.getLong(from));
            if (width > Long.BYTES) {
                Memory.putLong(slots + width * place + 8, Memory.getLong(from + 8));
            }
        }
        for (int place = 0; place < rowCount; place += Integer.SIZE) {
            long gaps = (~present[place >>> 6] >>> place) & ((1L << Math.min(rowCount - place, Integer.SIZE)) - 1);
            long address = vector.validity() + ((offset + place) >>> 3);
            Memory.putLong(address, Memory.getLong(address) & ~(gaps << (offset & 7)));
        }
    }

    private Picks valuesOfRange(int first) {
        int values = 0;
        for (int place = 0; place < rowCount; place += Long.SIZE) {
            long bits = BitPacking.bitsAt(bitmap, first + place) & (-1L >>> -Math.min(rowCount - place, Long.SIZE));
            present[place >>> 6] = bits;
            values += Long.bitCount(bits);
        }
        valueCount = values;
        return new Picks(Selection.identity(), 0, values, valuesBefore(first));
    }

    private Picks valuesOfEach(Picks rows) {
        if (valueIndexes.length < rowCount) {
            valueIndexes = new int[Math.min(2 * rowCount, Batch.CAPACITY)];
        }
        int values = 0;
        long bits = 0;
        for (int place = 0; place < rowCount; place++) {
            int row = rows.get(place);
            valueIndexes[values] = valuesBefore(row);
            long bit = (Memory.getLong(bitmap + 8L * word) >>> row) & 1;
            bits = ((place & 63) == 0 ? 0 : bits) | (bit << place);
            present[place >>> 6] = bits;
            values += (int) bit;
        }
        valueCount = values;
        return new Picks(valueIndexes, 0, values, 0);
    }

    private int valuesBefore(int row) {
        for (; word < row >>> 6; word++) {
            valuesBeforeWord += Long.bitCount(Memory.getLong(bitmap + 8L * word));
        }
        return valuesBeforeWord + Long.bitCount(Memory.getLong(bitmap + 8L * word) & ((1L << row) - 1));
    }

    private int isPresent(int place) {
        return (int) (present[place >>> 6] >>> place) & 1;
    }
}
