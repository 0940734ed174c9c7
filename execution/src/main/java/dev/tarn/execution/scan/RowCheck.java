package dev.tarn.execution.scan;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Match;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import java.util.function.IntFunction;

/** One worker's state for one of a scan's filters. */
interface RowCheck {
    /** The table's columns that it reads. */
    int[] columns();

    /** Judges rows whose values are known to lie within the bounds. */
    Match judge(IntFunction<Domain> bounds);

    /** Judges a file by a single row of its constants, which are all the columns that this check reads. */
    default Match judgeConstants(Batch row, IntFunction<Domain> bounds, Selection scratch) {
        return judge(bounds);
    }

    /** A domain outside which a value of this column does not pass. */
    default Domain sought(int column) {
        return Domain.ALL;
    }

    /** Whether to apply it to the next batch. Asked once for each, before any column is loaded for it. */
    default boolean isWorthwhile() {
        return true;
    }

    void select(Batch batch, Selection passed);
}
