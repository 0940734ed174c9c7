package dev.tarn.storage.text;

/** Finds where the records of one file end. It sees the text in order, and what it has not cut off it sees again. */
@FunctionalInterface
public interface Cutter {
    /** For a format with a record on each line. */
    Cutter LINES = (file, text, atEnd) -> atEnd ? text.end() : Boundaries.endOfWholeLines(text.address(), text.end());

    /**
     * The end of the whole records in a text that starts with one, which is its start if more text is needed. Before that
     * end it may overwrite what is not part of any record.
     *
     * @param atEnd whether nothing follows, so that what is not cut off is dropped
     */
    long cut(TextFile file, Block text, boolean atEnd);

    /** The text before this offset is not data. */
    default long dataOffset() {
        return 0;
    }
}
