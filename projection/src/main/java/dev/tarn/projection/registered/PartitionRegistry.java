package dev.tarn.projection.registered;

import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionFilter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The registered partitions of one table. Thread-safe. */
public interface PartitionRegistry {
    /**
     * Every partition that the filter admits, and perhaps more, as they are at one moment. A page is read when it is
     * asked for, and fails if one of its partitions has been dropped or moved since.
     */
    List<Supplier<List<Partition>>> select(PartitionFilter filter);

    /** Null if no partition has these values. */
    @Nullable
    Location locationOf(List<@Nullable Object> values);
}
