package dev.tarn.engine.write;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionLayout;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where an INSERT's partitions lie. */
interface Placement {
    /** The folder that the write publishes in. */
    Location target();

    Location folderOf(List<@Nullable Object> values);

    /** The files that an overwrite of these partitions replaces, given the ones that get rows. */
    List<Entry> filesOf(Set<List<@Nullable Object>> partitions, Set<List<@Nullable Object>> written, OldFiles old);

    /** For a write that adds rows, and with them perhaps files that the table did not read before. */
    default void warnOfAdoptedFiles(Set<List<@Nullable Object>> written, OldFiles old) {}

    /** That of a projected or a discovered table. */
    record ByLayout(PartitionLayout layout, ZonedDateTime now) implements Placement {
        @Override
        public Location target() {
            return layout.roots().get(0);
        }

        @Override
        public Location folderOf(List<@Nullable Object> values) {
            return layout.folderOf(values, now);
        }

        @Override
        public List<Entry> filesOf(
                Set<List<@Nullable Object>> partitions, Set<List<@Nullable Object>> written, OldFiles old) {
            return old.of(layout, partitions);
        }
    }
}
