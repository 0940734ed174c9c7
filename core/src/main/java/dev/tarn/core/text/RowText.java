package dev.tarn.core.text;

import dev.tarn.core.vector.Vector;

/** Prints rows as lines of a text format, for files and for the shell alike. For one thread. */
@FunctionalInterface
public interface RowText {
    /** Appends one row and its line feed. */
    void appendRow(Vector[] columns, int row, TextBuffer out);
}
