package dev.tarn.storage.format;

import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;

/** Decodes the columns of the rows that a reader has just emitted. */
public interface ColumnLoader {
    /**
     * The selected rows, compacted, in the table's type for the column, and valid until the emit returns. For one emit
     * it is called at most once for a column, in any order, and never with an empty selection.
     */
    Vector load(int column, Selection selection);
}
