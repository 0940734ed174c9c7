package dev.tarn.execution.hash;

import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;

/** Tells quickly which values cannot be among a join's keys. It may let others pass. Any threads may ask at once. */
public sealed interface KeySieve permits KeyBitmap, KeyBloom {
    /** Adds the values of a column, but for its NULLs. For one thread, before any asks. */
    void add(Vector column, int count);

    /** Selects the rows whose value may have been added. */
    void select(Vector column, int count, Selection passed);
}
