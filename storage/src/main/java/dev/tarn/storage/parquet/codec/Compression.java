package dev.tarn.storage.parquet.codec;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.Locale;

/** The codecs that Tarn writes, under their names in the format. */
public enum Compression {
    SNAPPY,
    ZSTD,
    GZIP,
    LZ4_RAW,
    UNCOMPRESSED;

    /** The codec that a user names, in any case. */
    public static Compression parse(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "snappy" -> SNAPPY;
            case "zstd" -> ZSTD;
            case "gzip" -> GZIP;
            case "lz4_raw", "lz4" -> LZ4_RAW;
            case "uncompressed", "none" -> UNCOMPRESSED;
            default ->
                throw new TarnException(
                        ErrorCode.INVALID_OPTION,
                        "Parquet cannot be written with the compression '" + name
                                + "'; use snappy, zstd, gzip, lz4_raw or uncompressed");
        };
    }
}
