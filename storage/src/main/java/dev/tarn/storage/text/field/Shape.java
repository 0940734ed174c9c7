package dev.tarn.storage.text.field;

import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Boundaries;
import dev.tarn.storage.text.Cutter;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.TextFile;

/**
 * How the records of one file are laid out.
 *
 * @param dataOffset the text before this, if any, is not data
 * @param width the fields in a record, or {@link #ANY_WIDTH}
 * @param dropsFinalBlankLines whether blank lines at the end are padding, in one column where others are NULLs
 */
public record Shape(Dialect dialect, long dataOffset, int width, boolean dropsFinalBlankLines) implements Cutter {
    /** Every line is a row, with NULL for the fields that it lacks. */
    public static final int ANY_WIDTH = -1;

    public static Shape of(Dialect dialect, int width) {
        return new Shape(dialect, 0, width, false);
    }

    /** Holds back the blank lines that would be dropped if the file ended here. */
    @Override
    public long cut(TextFile file, Block text, boolean atEnd) {
        long lines = Cutter.LINES.cut(file, text, atEnd);
        long end = dropsFinalBlankLines ? Boundaries.endOfContent(text.address(), lines) : lines;
        return atEnd ? end : Boundaries.endOfWholeRecords(dialect, text.address(), end);
    }
}
