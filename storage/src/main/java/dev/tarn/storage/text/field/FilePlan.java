package dev.tarn.storage.text.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a scan reads one file. Immutable.
 *
 * @param fields for each of the scan's columns, where it comes from; null if it is all NULL or is not needed
 */
public record FilePlan(Shape shape, FieldText text, List<@Nullable Field> fields, Policy policy) {
    /** What becomes of odd rows, and what an error advises about a bad row and a bad value. */
    public record Policy(boolean skipsEmptyRows, boolean skipsBadRows, String rowAdvice, String valueAdvice) {
        public static final Policy DECLARED = new Policy(
                false, false, "correct the file or the table's columns", "correct the file or the column's type");
    }
}
