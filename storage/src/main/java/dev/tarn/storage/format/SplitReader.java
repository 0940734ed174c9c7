package dev.tarn.storage.format;

/** One worker's reader. */
public interface SplitReader {
    /** Exceptions from {@code output} and from loaders pass through unchanged; that is also how a scan stops early. */
    void read(Split split, SplitOutput output);
}
