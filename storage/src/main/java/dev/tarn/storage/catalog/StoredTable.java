package dev.tarn.storage.catalog;

import dev.tarn.core.table.TableDeclaration;
import dev.tarn.projection.Location;
import java.time.ZonedDateTime;

/**
 * A table. {@link CatalogStore#layout} gives its partitions.
 *
 * @param id never used twice in a catalog, and kept by a rename; {@link #NEW} until the table is stored
 * @param declaration with an absolute {@code storage.location.template}, if it has one
 * @param managed whether the catalog chose the location, and deletes the files with the table. Such a table holds Parquet
 *     unless it declares another format
 * @param registered whether the catalog lists its partitions. A projection overrides the list while it is enabled
 * @param definedAt the clock at which the declaration was checked, so that it is valid in any later session
 */
public record StoredTable(
        long id,
        QualifiedName name,
        TableDeclaration declaration,
        Location location,
        boolean managed,
        boolean registered,
        ZonedDateTime definedAt)
        implements StoredRelation {
    public static final long NEW = 0;

    public StoredTable redefined(TableDeclaration changed, Location moved, ZonedDateTime now) {
        return new StoredTable(id, name, changed, moved, managed, registered, now);
    }
}
