package dev.tarn.storage.parquet.metadata;

import org.apache.parquet.format.CompressionCodec;

/** The pages of one flat column in one row group. They lie within the file. */
public record Chunk(long start, long length, CompressionCodec codec, ChunkStatistics statistics) {}
