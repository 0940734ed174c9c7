package dev.tarn.storage.text.sniff;

import dev.tarn.storage.text.field.Shape;
import java.util.List;

/**
 * What the top of a file says about its layout.
 *
 * @param names from the header, distinct; empty if there is none
 * @param titleRows the rows above the header that are not blank
 * @param quotesAll whether the writer quoted every field of several, and so had only {@code ""} for a missing number
 * @param isSpaced whether a space follows the first separator, and every other that no quote follows
 */
record Head(Shape shape, List<String> names, int titleRows, boolean quotesAll, boolean isSpaced) {
    /** For a column that has none. As in DuckDB, all numbers have the width of the greatest. */
    static String nameOf(int index, int width) {
        String number = Integer.toString(index);
        return "column" + "0".repeat(Integer.toString(width - 1).length() - number.length()) + number;
    }
}
