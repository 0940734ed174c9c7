package dev.tarn.storage.catalog;

import dev.tarn.core.table.HiveSql;
import java.util.Locale;

/** The full name of a table or a view. Names ignore case, so they are held in lower case. */
public record QualifiedName(String database, String name) {
    public static final String DEFAULT_DATABASE = "default";

    public QualifiedName {
        database = database.toLowerCase(Locale.ROOT);
        name = name.toLowerCase(Locale.ROOT);
    }

    /** As a statement names it from any database. */
    public String toSql() {
        return HiveSql.name(database) + "." + HiveSql.name(name);
    }

    @Override
    public String toString() {
        return database.equals(DEFAULT_DATABASE) ? name : database + "." + name;
    }
}
