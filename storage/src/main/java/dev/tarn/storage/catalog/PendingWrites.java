package dev.tarn.storage.catalog;

import dev.tarn.projection.Location;
import java.util.function.Predicate;

/**
 * Ties a change of the catalog to a publication of files, so that both happen or neither does.
 *
 * <p>The writer commits the change together with a witness: the name of one of its new files. Then it takes the write
 * lock again, publishes, and deletes the witness's row. So whoever finds such a row while holding that lock knows that no
 * writer is at work on it, and keeps the change exactly if the file is there.
 *
 * @param writing whether the transaction holds the write lock
 * @param isPublished finishes an interrupted publication, and says whether the file exists
 */
record PendingWrites(Sqlite sql, ManagedFolders managedFolders, boolean writing, Predicate<Location> isPublished) {
    /** In place of a first partition: the table itself is new. */
    static final long WHOLE_TABLE = 0;

    /** Tells a transaction that only reads to start again with the write lock. */
    static final class NeedsLock extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private record Pending(Location witness, long firstPartition) {}

    void add(long table, long firstPartition, Location witness) {
        sql.update(
                "INSERT INTO pending_writes VALUES (?, ?, ?)", table, managedFolders.portable(witness), firstPartition);
    }

    /** False if somebody has taken the writer for dead and undone its change. */
    boolean remove(long table, Location witness) {
        return sql.number(
                        "DELETE FROM pending_writes WHERE id = ? AND witness = ? RETURNING 1",
                        table,
                        managedFolders.portable(witness))
                == 1;
    }

    /** To be called before the table's existence is relied on, or with {@code partitions} its list of them. */
    void settle(long table, boolean partitions) {
        Pending pending = sql.first(
                "SELECT witness, first_partition FROM pending_writes WHERE id = ?",
                row -> new Pending(managedFolders.resolve(row.getString(1)), row.getLong(2)),
                table);
        if (pending == null || (pending.firstPartition != WHOLE_TABLE && !partitions)) {
            return;
        }
        if (!writing) {
            throw new NeedsLock();
        }
        if (isPublished.test(pending.witness)) {
            remove(table, pending.witness);
        } else if (pending.firstPartition == WHOLE_TABLE) {
            sql.update("DELETE FROM objects WHERE id = ?", table);
        } else {
            sql.update("DELETE FROM " + KeyIndex.tableName(table) + " WHERE id >= ?", pending.firstPartition);
            remove(table, pending.witness);
        }
    }
}
