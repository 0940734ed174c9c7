package dev.tarn.spark.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What is read from a piece of one file: rows, or batches of them. */
interface Rows<T> extends Closeable {
    /** Valid until the next call. Null at the end. */
    @Nullable
    T next() throws IOException;
}
