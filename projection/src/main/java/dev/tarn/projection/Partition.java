package dev.tarn.projection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder of data, and a single value for each partition column. */
public record Partition(Location folder, List<@Nullable Object> values) {}
