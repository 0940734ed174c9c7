package dev.tarn.projection.source;

import dev.tarn.core.Warnings;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionLayout;
import dev.tarn.projection.discovered.DiscoveredLayout;
import dev.tarn.projection.projected.Projection;
import dev.tarn.projection.projected.ProjectionProperties;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** Makes the sources of declared tables. That of a read function comes from a {@code FileSet}. */
public final class PartitionSources {
    private PartitionSources() {}

    /**
     * A projection if the properties ask for one, else discovery; with no keys, a plain folder or file. It checks the
     * properties, and does not look at the file system.
     *
     * @param table the name for messages
     * @param properties all of the table's, with keys in any case
     * @param workingDirectory what a relative template is resolved against
     */
    public static PartitionLayout declared(
            String table,
            Location location,
            List<Column> keys,
            Map<String, String> properties,
            Location workingDirectory,
            ZonedDateTime now,
            Warnings warnings) {
        ProjectionProperties projection = new ProjectionProperties(table, properties, warnings);
        return projection.isEnabled()
                ? new Projection(location, keys, projection, workingDirectory, now)
                : new DiscoveredLayout(location, List.copyOf(keys));
    }
}
