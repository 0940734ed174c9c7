package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.context.Settings;
import dev.tarn.parser.TableName;
import dev.tarn.projection.Location;
import dev.tarn.storage.catalog.QualifiedName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The databases, tables and views of a session, in memory. Thread-safe. */
public final class Catalog implements AutoCloseable {
    public static final String DEFAULT_DATABASE = "default";

    private final Map<String, Map<String, Relation>> databases = new TreeMap<>();
    private final ManagedFolders managedFolders = new ManagedFolders();
    private String currentDatabase = DEFAULT_DATABASE;
    private long version;

    public Catalog() {
        databases.put(DEFAULT_DATABASE, new TreeMap<>());
    }

    /** Changes whenever a name may have changed its meaning. */
    public synchronized long version() {
        return version;
    }

    public synchronized String currentDatabase() {
        return currentDatabase;
    }

    public synchronized void use(String database) {
        contentOf(database);
        currentDatabase = normalise(database);
        version++;
    }

    /** Completes a name with the current database, whether or not anything has it. */
    public synchronized QualifiedName resolve(TableName name) {
        return new QualifiedName(Objects.requireNonNullElse(name.database(), currentDatabase), name.table());
    }

    /** In the order of their names. */
    public synchronized List<String> databases() {
        return List.copyOf(databases.keySet());
    }

    /** In the order of their names. */
    public synchronized List<Relation> relations(String database) {
        return List.copyOf(contentOf(database).values());
    }

    public synchronized @Nullable Relation find(QualifiedName name) {
        return databases.getOrDefault(name.database(), Map.of()).get(name.name());
    }

    /** Fails if there is none. */
    public synchronized Relation relation(QualifiedName name) {
        Relation relation = contentOf(name.database()).get(name.name());
        if (relation == null) {
            throw new TarnException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "There is no table or view '" + name + "'. Check its name and its database");
        }
        return relation;
    }

    /** Fails if there is none, or a view has the name. */
    public TableDefinition table(QualifiedName name) {
        if (relation(name) instanceof TableDefinition table) {
            return table;
        }
        throw new TarnException(ErrorCode.INVALID_QUERY, "'" + name + "' is a view, and this needs a table");
    }

    public synchronized void createDatabase(String database, boolean ifNotExists) {
        if (databases.putIfAbsent(normalise(database), new TreeMap<>()) != null && !ifNotExists) {
            throw new TarnException(ErrorCode.TABLE_EXISTS, "The database '" + database + "' exists already");
        }
        version++;
    }

    /** Fails unless the database exists and nothing in it has the name. */
    public synchronized void checkFree(QualifiedName name) {
        if (contentOf(name.database()).containsKey(name.name())) {
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS, "'" + name + "' exists already. Drop it first, or choose another name");
        }
    }

    /** Fails if the name is taken. */
    public synchronized void add(Relation relation) {
        checkFree(relation.name());
        addOrReplace(relation);
    }

    /** A view replaces only a view, and a table only a table. */
    public synchronized void addOrReplace(Relation relation) {
        Relation old = find(relation.name());
        if (old != null && old.getClass() != relation.getClass()) {
            checkFree(relation.name());
        }
        contentOf(relation.name().database()).put(relation.name().name(), relation);
        version++;
    }

    /** Deletes the files of a managed table, and never those of an external one. */
    public synchronized void dropTable(QualifiedName name, boolean ifExists) {
        if (!ifExists || find(name) != null) {
            remove(table(name));
        }
    }

    public synchronized void dropView(QualifiedName name, boolean ifExists) {
        if (ifExists && find(name) == null) {
            return;
        }
        if (!(relation(name) instanceof ViewDefinition view)) {
            throw new TarnException(ErrorCode.INVALID_QUERY, "'" + name + "' is a table. Use DROP TABLE");
        }
        remove(view);
    }

    /** An empty folder for a managed table, which no other has had. */
    synchronized Location newManagedLocation(Settings settings) {
        return managedFolders.next(settings.get(Setting.TEMP_DIRECTORY));
    }

    /** Deletes the managed tables' files. */
    @Override
    public synchronized void close() {
        managedFolders.close();
    }

    private void remove(Relation relation) {
        contentOf(relation.name().database()).remove(relation.name().name());
        version++;
        if (relation instanceof TableDefinition table && table.managed()) {
            managedFolders.delete(table.location());
        }
    }

    private Map<String, Relation> contentOf(String database) {
        Map<String, Relation> content = databases.get(normalise(database));
        if (content == null) {
            throw new TarnException(
                    ErrorCode.TABLE_NOT_FOUND, "There is no database '" + database + "'. CREATE DATABASE makes one");
        }
        return content;
    }

    private static String normalise(String database) {
        return database.toLowerCase(Locale.ROOT);
    }
}
