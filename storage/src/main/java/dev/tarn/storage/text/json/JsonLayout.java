package dev.tarn.storage.text.json;

/** How a file holds its records. */
public enum JsonLayout {
    /** No record spans lines. */
    LINES,
    /** Values one after another, with any white space in and between them. */
    VALUES,
    /** The elements of one array. */
    ARRAY,
    /** An array if the file starts with one, and otherwise values. */
    ARRAY_OR_VALUES,
    /** The same, but lines unless the first is pretty-printed, so that a bad line can be skipped. */
    ARRAY_OR_LINES,
    /** The elements of the array {@code Records} in each object. */
    CLOUDTRAIL
}
