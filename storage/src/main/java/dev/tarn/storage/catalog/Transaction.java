package dev.tarn.storage.catalog;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.NearNames;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog's content during one call of {@link CatalogStore#read} or {@link CatalogStore#write}. Names are in lower case. */
public final class Transaction {
    private final Sqlite sql;
    private final ObjectRows rows;
    private final PendingWrites pending;

    Transaction(Sqlite sql, ManagedFolders managedFolders, PendingWrites pending) {
        this.sql = sql;
        this.rows = new ObjectRows(sql, managedFolders);
        this.pending = pending;
    }

    /** In the order of their names. */
    public List<String> databases() {
        return sql.list("SELECT database FROM objects WHERE name = '' ORDER BY database", row -> row.getString(1));
    }

    public @Nullable StoredDatabase findDatabase(String name) {
        return rows.database(name.toLowerCase(Locale.ROOT));
    }

    /** Fails if there is none. */
    public StoredDatabase database(String name) {
        StoredDatabase database = findDatabase(name);
        if (database == null) {
            throw new TarnException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "There is no database '" + name + "'." + NearNames.suggest(name, databases())
                            + " CREATE DATABASE makes one");
        }
        return database;
    }

    /** In the order of their names. Fails if there is no such database. */
    public List<StoredRelation> relations(String database) {
        return sql
                .list(
                        "SELECT name FROM objects WHERE database = ? AND name > '' ORDER BY name",
                        row -> new QualifiedName(database, row.getString(1)),
                        database(database).name())
                .stream()
                .flatMap(name -> Stream.ofNullable(find(name)))
                .toList();
    }

    public @Nullable StoredRelation find(QualifiedName name) {
        long id = idOf(name);
        pending.settle(id, false);
        return rows.relation(id, name);
    }

    /** Fails if there is none. */
    public StoredRelation relation(QualifiedName name) {
        StoredRelation relation = find(name);
        if (relation == null) {
            database(name.database());
            throw new TarnException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "There is no table or view '" + name + "'." + suggestion(name) + " SHOW TABLES lists them");
        }
        return relation;
    }

    /** A table of that very name in another database, or else a near one in the same. */
    private String suggestion(QualifiedName wrong) {
        List<String> elsewhere = sql.list(
                "SELECT database || '.' || name FROM objects WHERE name = ? AND name > '' ORDER BY database LIMIT 1",
                row -> row.getString(1),
                wrong.name());
        if (!elsewhere.isEmpty()) {
            return " There is '" + elsewhere.get(0) + "'.";
        }
        return NearNames.suggest(
                wrong.name(),
                sql.list(
                        "SELECT name FROM objects WHERE database = ? AND name > ''",
                        row -> row.getString(1),
                        wrong.database()));
    }

    /** Fails if there is none, or a view has the name. */
    public StoredTable table(QualifiedName name) {
        if (relation(name) instanceof StoredTable table) {
            return table;
        }
        throw new TarnException(ErrorCode.INVALID_QUERY, "'" + name + "' is a view, and this needs a table");
    }

    /** Fails unless the database exists and nothing in it has the name. */
    public void checkFree(QualifiedName name) {
        database(name.database());
        if (find(name) != null) {
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS, "'" + name + "' exists already. Drop it first, or choose another name");
        }
    }

    /** Fails unless the table is still as an earlier transaction read it, and returns it. */
    public StoredTable checkUnchanged(StoredTable table) {
        if (!table.equals(find(table.name()))) {
            throw changed(table);
        }
        return table;
    }

    /** Adds the database, or replaces what is kept of it. */
    public void put(StoredDatabase database) {
        rows.write(database);
        revise();
    }

    /** Adds the view, or replaces a view. */
    public void put(StoredView view) {
        if (!(find(view.name()) instanceof StoredView)) {
            checkFree(view.name());
        }
        rows.write(view);
        revise();
    }

    /** Adds a new table, or replaces the definition of a stored one, whose partition columns stay. Gives its id. */
    public long put(StoredTable table) {
        if (table.id() == StoredTable.NEW) {
            checkFree(table.name());
        } else if (idOf(table.name()) != table.id()) {
            throw changed(table);
        }
        revise();
        return rows.write(table);
    }

    public void rename(StoredRelation relation, QualifiedName to) {
        checkFree(to);
        sql.update(
                "UPDATE objects SET database = ?, name = ? WHERE id = ?",
                to.database(),
                to.name(),
                idOf(relation.name()));
        revise();
    }

    /** It deletes no file. */
    public void drop(StoredRelation relation) {
        long id = idOf(relation.name());
        sql.update("DROP TABLE IF EXISTS " + KeyIndex.tableName(id));
        sql.update("DELETE FROM objects WHERE id = ?", id);
        revise();
    }

    /** Drops its tables and views too, and gives them. */
    public List<StoredRelation> drop(StoredDatabase database) {
        List<StoredRelation> content = relations(database.name());
        content.forEach(this::drop);
        sql.update("DELETE FROM objects WHERE database = ?", database.name());
        revise();
        return content;
    }

    /** Makes the table a registered one, with no partitions, unless it is already. */
    public RegisteredPartitions register(StoredTable table) {
        if (sql.number("UPDATE tables SET registered = 1 WHERE id = ? AND NOT registered RETURNING 1", table.id())
                == 1) {
            new RegisteredPartitions(sql, table).create();
            revise();
        }
        return partitions(table);
    }

    /** Those of a registered table. Fails if it has been dropped. */
    public RegisteredPartitions partitions(StoredTable table) {
        if (sql.number("SELECT registered FROM tables WHERE id = ?", table.id()) == 0) {
            throw changed(table);
        }
        pending.settle(table.id(), true);
        return new RegisteredPartitions(sql, table);
    }

    PendingWrites pending() {
        return pending;
    }

    static TarnException changed(StoredTable table) {
        return new TarnException(
                ErrorCode.CONCURRENT_WRITE,
                "Another statement changed the table " + table.name()
                        + " while this one was using it; run the statement again");
    }

    /** 0 if there is none. */
    private long idOf(QualifiedName name) {
        return sql.number(
                "SELECT id FROM objects WHERE database = ? AND name = ? AND name > ''", name.database(), name.name());
    }

    private void revise() {
        sql.update("UPDATE catalog SET revision = revision + 1");
    }
}
