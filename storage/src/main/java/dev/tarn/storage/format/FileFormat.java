package dev.tarn.storage.format;

/** A way to read files, with all of its options. Immutable. */
public interface FileFormat {
    /** A word or two for EXPLAIN. */
    String describe();

    FormatScan newScan(ScanRequest request);
}
