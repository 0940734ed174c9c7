package dev.tarn.core.text;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints rows as lines of a text format, for files and for the shell alike. */
@FunctionalInterface
public interface RowText {
    /**
     * Appends one row and its line feed.
     *
     * @param row gives each column's single value, or null
     */
    void appendRow(IntFunction<@Nullable Object> row, StringBuilder out);
}
