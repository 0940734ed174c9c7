package dev.tarn.core.vector;

import java.util.Arrays;

/**
 * Up to {@link #CAPACITY} rows, all of them live: a filter compacts what it passes on.
 *
 * <p>A batch is <em>lent</em>. Its producer reuses the vectors, and the memory that their strings point to, for the
 * next one. A consumer never changes them, and copies what it keeps: see {@link Vectors#append}.
 */
public final class Batch {
    public static final int CAPACITY = 4096;

    private final Vector[] columns;
    private final int rowCount;

    public Batch(int rowCount, Vector... columns) {
        assert rowCount <= CAPACITY;
        this.columns = columns;
        this.rowCount = rowCount;
    }

    public int rowCount() {
        return rowCount;
    }

    public int columnCount() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    /** Whether every column is a constant, so that all rows are the same. */
    public boolean isConstant() {
        for (Vector column : columns) {
            if (!(column instanceof ConstantVector)) {
                return false;
            }
        }
        return true;
    }

    public Batch firstRows(int count) {
        return new Batch(count, columns);
    }

    /** The same rows with more columns. */
    public Batch append(Vector... more) {
        Vector[] all = Arrays.copyOf(columns, columns.length + more.length, Vector[].class);
        System.arraycopy(more, 0, all, columns.length, more.length);
        return new Batch(rowCount, all);
    }

    public Batch append(Batch sameRows) {
        return append(sameRows.columns);
    }

    /** The same rows with only these columns. */
    public Batch project(int[] indexes) {
        Vector[] projected = new Vector[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            projected[i] = columns[indexes[i]];
        }
        return new Batch(rowCount, projected);
    }
}
