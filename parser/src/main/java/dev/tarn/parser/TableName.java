package dev.tarn.parser;

import org.jspecify.annotations.Nullable;

/**
 * The name of a table or a view.
 *
 * @param database null for the current one
 */
public record TableName(@Nullable String database, String table) {
    @Override
    public String toString() {
        return database == null ? table : database + "." + table;
    }
}
