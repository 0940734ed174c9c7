package dev.tarn.storage.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query with a name.
 *
 * @param columnNames none if the query's own names stand
 * @param database the one in which the query's unqualified names are looked up
 */
public record StoredView(
        QualifiedName name,
        List<String> columnNames,
        String sql,
        String database,
        @Nullable String comment) implements StoredRelation {}
