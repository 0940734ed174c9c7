package dev.tarn.execution.write;

/**
 * How much is encoded at a time: in Parquet, a row group.
 *
 * @param bytes counts the rows as they wait, and their slots in vectors
 * @param vectorWidth the bytes of those slots for one row
 */
record GroupLimits(int rows, long bytes, int vectorWidth) {
    boolean areReached(long rowCount, long rowBytes) {
        return rowCount >= rows || rowBytes + rowCount * vectorWidth >= bytes;
    }
}
