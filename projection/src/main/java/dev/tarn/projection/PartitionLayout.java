package dev.tarn.projection;

import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of partitions that can be written to: that of a declared table. */
public interface PartitionLayout extends PartitionSource {
    /**
     * The folder for rows with these partition values, under the only root.
     *
     * @throws dev.tarn.core.TarnException if a scan would not read them back from there with the same values
     */
    Location folderOf(List<@Nullable Object> values, ZonedDateTime now);
}
