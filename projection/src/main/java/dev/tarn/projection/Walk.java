package dev.tarn.projection;

import dev.tarn.core.Warnings;
import dev.tarn.core.domain.Constraint;
import java.time.ZonedDateTime;

/**
 * What one scan gives a {@link PartitionSource}.
 *
 * @param now the statement's reading of the clock, in the session's zone
 * @param maxPartitions the most existing partitions that may be selected
 * @param maxListedPaths the most folders that may be listed for an injected column, or negative for no limit
 */
public record Walk(
        Folders folders,
        PartitionFilter filter,
        ZonedDateTime now,
        Warnings warnings,
        long maxPartitions,
        long maxListedPaths) {
    public static final int DEFAULT_MAX_PARTITIONS = 1_000_000;
    public static final int DEFAULT_MAX_LISTED_PATHS = 1_000;

    public Walk unfiltered() {
        return new Walk(folders, PartitionFilter.of(Constraint.ALL), now, warnings, maxPartitions, maxListedPaths);
    }
}
