package dev.tarn.engine;

/**
 * A partition of a table.
 *
 * @param name as SHOW PARTITIONS gives it: {@code year=2024/month=1}
 * @param files how many data files it has, those in subfolders included
 * @param bytes their size
 */
public record PartitionInfo(String name, String location, long files, long bytes) {}
