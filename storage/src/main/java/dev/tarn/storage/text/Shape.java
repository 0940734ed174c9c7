package dev.tarn.storage.text;

/**
 * How the records of one file are laid out.
 *
 * @param dataOffset the text before this, if any, is not data
 * @param width the fields in a record, or {@link #ANY_WIDTH}
 * @param dropsFinalBlankLines whether blank lines at the end are padding, in one column where others are NULLs
 */
record Shape(Dialect dialect, long dataOffset, int width, boolean dropsFinalBlankLines) {
    /** Every line is a row, with NULL for the fields that it lacks. */
    static final int ANY_WIDTH = -1;

    static Shape of(Dialect dialect, int width) {
        return new Shape(dialect, 0, width, false);
    }
}
