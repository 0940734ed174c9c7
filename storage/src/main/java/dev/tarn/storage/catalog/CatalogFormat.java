package dev.tarn.storage.catalog;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.fs.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.SQLiteConfig;

/**
 * The stored format, and the way into a file that has it. SQLite's {@code application_id} marks a catalog, and its
 * {@code user_version} is the format's version. Any change of the format raises that version, and a migration raises the
 * revision too, which is how a process that has the file open learns of it.
 */
final class CatalogFormat {
    static final String FOREIGN =
            "it is not a Tarn catalog, and was left as it is. Name a catalog, or a file that does not exist yet";

    private static final int VERSION = 1;

    /** "Tarn" in ASCII. */
    private static final int APPLICATION_ID = 0x5461726e;

    /** Changes beyond the cache lock readers out before their commit does. */
    private static final int CACHE_KIB = 64 << 10;

    /** Each registered table also has a table of its own: see {@link KeyIndex}. */
    private static final String SCHEMA = """
            CREATE TABLE catalog (
              revision INTEGER NOT NULL); -- rises with each change of a definition
            CREATE TABLE objects ( -- databases, tables and views
              id INTEGER PRIMARY KEY AUTOINCREMENT,
              kind TEXT NOT NULL, -- database, table or view
              database TEXT NOT NULL,
              name TEXT NOT NULL, -- empty for a database
              comment TEXT,
              location TEXT, -- of a managed table, only the name of its folder
              UNIQUE (database, name));
            CREATE TABLE tables (
              id INTEGER PRIMARY KEY REFERENCES objects ON DELETE CASCADE,
              managed INTEGER NOT NULL,
              registered INTEGER NOT NULL,
              defined_at INTEGER NOT NULL, -- microseconds since the epoch
              time_zone TEXT NOT NULL,
              serde TEXT,
              stored_as TEXT,
              input_format TEXT,
              output_format TEXT,
              storage_handler TEXT,
              buckets INTEGER);
            CREATE TABLE views (
              id INTEGER PRIMARY KEY REFERENCES objects ON DELETE CASCADE,
              query TEXT NOT NULL,
              default_database TEXT NOT NULL);
            CREATE TABLE columns ( -- the children of a nested type follow it, depth first
              id INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
              position INTEGER NOT NULL,
              role TEXT NOT NULL, -- data, key or child
              name TEXT NOT NULL,
              kind TEXT NOT NULL,
              precision INTEGER NOT NULL,
              scale INTEGER NOT NULL,
              children INTEGER NOT NULL,
              type_text TEXT,
              comment TEXT,
              PRIMARY KEY (id, position)) WITHOUT ROWID;
            CREATE TABLE lists ( -- properties, serde_properties, bucket_columns, sort_columns and view_columns
              id INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
              list TEXT NOT NULL,
              position INTEGER NOT NULL,
              name TEXT NOT NULL,
              value TEXT NOT NULL,
              PRIMARY KEY (id, list, position)) WITHOUT ROWID;
            CREATE TABLE pending_writes ( -- what holds only if the witness, a file, has been published
              id INTEGER PRIMARY KEY REFERENCES objects ON DELETE CASCADE,
              witness TEXT NOT NULL,
              first_partition INTEGER NOT NULL); -- the partitions from this id on, or 0 for the table itself
            INSERT INTO catalog VALUES (1);
            INSERT INTO objects (kind, database, name) VALUES ('database', 'default', '')""";

    private CatalogFormat() {}

    static Sqlite inMemory() {
        return prepared(new Sqlite(":memory:", new SQLiteConfig(), "the catalog in memory"));
    }

    /** Makes the catalog if the file is missing or empty. The rollback journal leaves nothing beside it at rest. */
    static Sqlite open(Path file) {
        String description = "the catalog " + LocalPaths.locationOf(file);
        refuseForeign(file, description);
        return prepared(new Sqlite(file.toUri().toString(), new SQLiteConfig(), description));
    }

    static void check(Sqlite sql) {
        if (sql.number("PRAGMA application_id") != APPLICATION_ID) {
            throw sql.invalid(FOREIGN);
        }
        long version = sql.number("PRAGMA user_version");
        if (version != VERSION) {
            throw sql.invalid("it has the format version " + version + ", and this Tarn reads version " + VERSION
                    + ". It was left as it is; use a later Tarn");
        }
    }

    /**
     * Looks at the header as if the file were immutable, since an ordinary connection would recover another program's
     * journal or begin a log beside it. SQLite does the reading: closing a descriptor of our own would drop the locks
     * of every other connection in this process.
     */
    private static void refuseForeign(Path file, String description) {
        try {
            if (!Files.exists(file) || (Files.isRegularFile(file) && Files.size(file) == 0)) {
                return;
            }
        } catch (IOException e) {
            throw IoErrors.of("open the catalog", LocalPaths.locationOf(file), e);
        }
        if (!Files.isRegularFile(file)) {
            throw new TarnException(ErrorCode.INVALID_CATALOG, "Cannot use " + description + ": it is not a file");
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try (Sqlite header = new Sqlite(file.toUri() + "?immutable=1", config, description)) {
            // In the middle of a commit the file can be shorter than its header says. This makes SQLite bear with that.
            header.update("PRAGMA writable_schema = ON");
            check(header);
        }
    }

    private static Sqlite prepared(Sqlite sql) {
        try {
            sql.update("PRAGMA foreign_keys = ON");
            sql.update("PRAGMA synchronous = EXTRA");
            sql.update("PRAGMA cache_size = -" + CACHE_KIB);
            if (isBlank(sql)) {
                sql.write(new Cancellation(), () -> isBlank(sql) && create(sql));
            }
            check(sql);
            return sql;
        } catch (RuntimeException failure) {
            sql.close();
            throw failure;
        }
    }

    private static boolean isBlank(Sqlite sql) {
        return sql.number("PRAGMA schema_version") == 0;
    }

    private static boolean create(Sqlite sql) {
        sql.update("PRAGMA application_id = " + APPLICATION_ID);
        sql.update("PRAGMA user_version = " + VERSION);
        for (String statement : SCHEMA.split(";", -1)) {
            sql.update(statement);
        }
        return true;
    }
}
