package dev.tarn.storage.parquet;

import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.fs.FileSystem;

/** Reads Parquet. It has no options. */
public record ParquetFormat() implements FileFormat {
    /** Reads the file's footer, unless it is cached. */
    public static FileSummary summarize(FileSystem files, Entry file) {
        throw TarnException.notSupported("reading Parquet");
    }

    @Override
    public String describe() {
        return "parquet";
    }

    @Override
    public FormatScan newScan(ScanRequest request) {
        throw TarnException.notSupported("reading Parquet");
    }
}
