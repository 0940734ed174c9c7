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

    /**
     * Which of these folders no scan reads the files of, and why.
     *
     * @param folders all in and below the roots that hold data files, since a remedy must not lose any of them
     * @param table the table's name as a statement gives it
     */
    List<Unread> explainUnread(List<Location> folders, String table, ZonedDateTime now);

    /** The same partitions, but found by listing even where a scan would demand a filter. */
    default PartitionSource listable() {
        return this;
    }
}
