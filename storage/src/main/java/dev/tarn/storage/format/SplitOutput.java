package dev.tarn.storage.format;

import dev.tarn.core.domain.Domain;
import java.util.function.IntFunction;

/** The scan, as a reader sees it. Filters stay on this side, so a format only decodes. */
public interface SplitOutput {
    /**
     * Offers more of the file to other workers at once; it may never be read. In the table's order, forks come after
     * all rows that the current split emits, in the order of these calls.
     */
    void fork(Split later);

    /**
     * Whether a row group is worth reading. What it learns applies to the rows emitted until the next call, or the end
     * of the split.
     *
     * @param bounds for a column, a domain that certainly holds all of its values there
     */
    boolean wants(IntFunction<Domain> bounds);

    /** A domain outside which a column's value fails the filters, for an index to search the row group just wanted. */
    default Domain sought(int column) {
        return Domain.ALL;
    }

    /** Says that an index has ruled out all of the row group just wanted. */
    default void skipped() {}

    /** Presents the next rows. The scan loads the filters' columns first, and the rest only for the rows that pass. */
    void emit(int rowCount, ColumnLoader loader);
}
