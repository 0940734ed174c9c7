package dev.tarn.parser;

import org.jspecify.annotations.Nullable;

/**
 * One key in {@code PARTITION (year = 2024, month)}.
 *
 * @param value the text of the constant, or null where the query supplies the values
 */
public record PartitionKey(String name, @Nullable String value) {}
