package dev.tarn.storage.text.field;

import dev.tarn.core.text.ValueParser;
import org.jspecify.annotations.Nullable;

/**
 * Where a column comes from, and how its text is read.
 *
 * @param index the position in a record
 * @param parser null for VARCHAR. That of a nested type gets the text with its escapes, and gives a value even when it
 *     says that part of the text did not fit
 * @param emptyIsNull whether the empty string is NULL if the parser refuses it, as a field of spaces always is
 */
public record Field(int index, @Nullable ValueParser parser, Mismatch mismatch, boolean emptyIsNull) {
    /** What becomes of a field that is not of its column's type. */
    public enum Mismatch {
        BECOMES_NULL,
        FAILS,
        /** Its row is skipped, whichever columns the query reads. */
        SKIPS_ROW,
        /** The type was inferred, and is wrong. */
        DISPROVES_TYPE
    }
}
