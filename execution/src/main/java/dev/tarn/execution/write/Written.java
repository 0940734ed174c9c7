package dev.tarn.execution.write;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a write has staged.
 *
 * @param partitions a single value of each key, for each partition that got rows
 * @param smallPartitions how many of those took less than 1 MB
 */
public record Written(long rows, int files, Set<List<@Nullable Object>> partitions, long smallPartitions) {
    private static final int MANY_PARTITIONS = 100;

    /** A warning, if the layout will be slow to read. */
    public Optional<String> advice() {
        return smallPartitions <= MANY_PARTITIONS
                ? Optional.empty()
                : Optional.of(smallPartitions + " of the partitions written hold less than 1 MB each, which makes them"
                        + " slow to read. About 100 MB is the size to aim for: partition by columns with fewer values");
    }
}
