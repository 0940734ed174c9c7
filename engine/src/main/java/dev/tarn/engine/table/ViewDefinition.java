package dev.tarn.engine.table;

import dev.tarn.storage.catalog.QualifiedName;
import dev.tarn.storage.catalog.StoredView;
import java.util.List;

/**
 * A query with a name. It is planned anew wherever it is used.
 *
 * @param columnNames none if the query's own names stand
 * @param database the one in which the query's unqualified names are looked up
 */
public record ViewDefinition(QualifiedName name, List<String> columnNames, String sql, String database)
        implements Relation {
    public static ViewDefinition of(StoredView view) {
        return new ViewDefinition(view.name(), view.columnNames(), view.sql(), view.database());
    }
}
