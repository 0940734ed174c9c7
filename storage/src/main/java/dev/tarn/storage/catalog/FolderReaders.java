package dev.tarn.storage.catalog;

import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who reads the files in a managed table's folder, inside one transaction. A table whose location merely lies above that
 * folder does not count, or one declared over the working directory would keep every managed table's files for ever.
 */
final class FolderReaders {
    /** '0' is the character after '/'. */
    private static final String IS_WITHIN = " (location = ?1 OR (location >= ?1 || '/' AND location < ?1 || '0'))";

    /** A place that another table reads. */
    private record Claim(QualifiedName table, Location place) {}

    private final StoredTable owner;
    private final List<Claim> claims = new ArrayList<>();
    private @Nullable RegisteredPartitions own;

    /** The owner may have been dropped. */
    FolderReaders(Sqlite sql, Transaction transaction, StoredTable owner) {
        this.owner = owner;
        String folder = owner.location().text();
        claims.addAll(sql.list(
                "SELECT database, name, location FROM objects WHERE kind = 'table' AND" + IS_WITHIN,
                row -> new Claim(name(row), new Location(row.getString(3))),
                folder));
        claims.addAll(sql.list(
                "SELECT database, objects.name FROM objects JOIN lists USING (id) WHERE id <> ?"
                        + " AND lower(lists.name) = 'storage.location.template' AND instr(value, ?)",
                row -> new Claim(name(row), owner.location()),
                owner.id(),
                owner.location().name()));
        for (Map.Entry<Long, QualifiedName> table : sql.list(
                "SELECT database, name, id FROM objects JOIN tables USING (id) WHERE registered",
                row -> Map.entry(row.getLong(3), name(row)))) {
            if (table.getKey() == owner.id()) {
                own = transaction.partitions(owner);
            } else {
                claims.addAll(sql.list(
                        "SELECT location FROM " + KeyIndex.tableName(table.getKey()) + " WHERE" + IS_WITHIN,
                        row -> new Claim(table.getValue(), new Location(row.getString(1))),
                        folder));
            }
        }
    }

    /** Whether a partition of the owner's, or another table, reads files in this folder. The latter draws a warning. */
    boolean anyReads(Location folder, Warnings warnings) {
        for (Claim claim : claims) {
            if (claim.place.pathFrom(folder) != null || folder.pathFrom(claim.place) != null) {
                warnings.add("Dropped files in " + owner.location() + " were not deleted, because the table "
                        + claim.table + " reads them");
                return true;
            }
        }
        return own != null && !own.reading(folder).isEmpty();
    }

    private static QualifiedName name(ResultSet row) throws SQLException {
        return new QualifiedName(row.getString(1), row.getString(2));
    }
}
