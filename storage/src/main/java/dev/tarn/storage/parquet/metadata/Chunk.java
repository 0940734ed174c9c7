package dev.tarn.storage.parquet.metadata;

import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one leaf in one row group, and where its indexes are, if it has them. All lie within the file.
 *
 * @param entryCount its values, NULLs and empty arrays
 * @param bloomFilter may be longer than the filter, whose length older writers do not give
 */
public record Chunk(
        Extent pages,
        long entryCount,
        CompressionCodec codec,
        ChunkStatistics statistics,
        @Nullable Extent offsetIndex,
        @Nullable Extent columnIndex,
        @Nullable Extent bloomFilter) {}
