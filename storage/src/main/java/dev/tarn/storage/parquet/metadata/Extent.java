package dev.tarn.storage.parquet.metadata;

/** A range of a file's bytes. */
public record Extent(long start, long length) {
    public long end() {
        return start + length;
    }
}
