package dev.tarn.storage.text;

import dev.tarn.core.text.ValueParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a scan reads one file. Immutable.
 *
 * @param fields for each of the scan's columns, where it comes from; null if it is all NULL or is not needed
 */
record FilePlan(Framing framing, Shape shape, FieldText text, List<@Nullable Field> fields, Policy policy) {
    /**
     * @param index the position in a record
     * @param parser null for VARCHAR
     * @param emptyIsNull whether the empty string is NULL if the parser refuses it, as a field of spaces always is
     */
    record Field(int index, @Nullable ValueParser parser, Mismatch mismatch, boolean emptyIsNull) {}

    /** What becomes of a field that is not of its column's type. */
    enum Mismatch {
        BECOMES_NULL,
        FAILS,
        /** Its row is skipped, whichever columns the query reads. */
        SKIPS_ROW,
        /** The type was inferred, and is wrong. */
        DISPROVES_TYPE
    }

    /** What becomes of odd rows, and what an error advises about a bad row and a bad value. */
    record Policy(boolean skipsEmptyRows, boolean skipsBadRows, String rowAdvice, String valueAdvice) {
        static final Policy DECLARED = new Policy(
                false, false, "correct the file or the table's columns", "correct the file or the column's type");
    }
}
