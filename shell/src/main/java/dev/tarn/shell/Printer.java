package dev.tarn.shell;

import dev.tarn.core.text.RowText;
import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints one result. It may hold rows back until {@link #end}. */
@FunctionalInterface
interface Printer {
    /** A printer that takes single values. */
    interface ByRow extends Printer {
        /** The row gives each column's value, or null */
        void appendRow(IntFunction<@Nullable Object> row, StringBuilder out);

        @Override
        default void append(Batch rows, StringBuilder out) {
            for (int i = 0; i < rows.rowCount(); i++) {
                int row = i;
                appendRow(column -> rows.column(column).get(row), out);
            }
        }
    }

    void append(Batch rows, StringBuilder out);

    default void end(StringBuilder out) {}

    static Printer of(RowText lines) {
        TextBuffer text = new TextBuffer();
        return (rows, out) -> {
            Vector[] columns = new Vector[rows.columnCount()];
            Arrays.setAll(columns, rows::column);
            text.truncate(0);
            for (int row = 0; row < rows.rowCount(); row++) {
                lines.appendRow(columns, row, text);
            }
            out.append(text.toString());
        };
    }
}
