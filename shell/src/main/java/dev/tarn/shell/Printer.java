package dev.tarn.shell;

import dev.tarn.core.text.RowText;

/** Prints one result. It may hold rows back until {@link #end}. */
@FunctionalInterface
interface Printer extends RowText {
    default void end(StringBuilder out) {}
}
