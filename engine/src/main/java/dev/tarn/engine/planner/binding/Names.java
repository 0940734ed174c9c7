package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.table.QualifiedName;
import dev.tarn.engine.table.ViewDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * What the table names at one place in a query mean.
 *
 * @param commonTables the WITH items in scope, by their names in lower case
 * @param openViews the views whose text this place is in
 */
record Names(String database, Map<String, CommonTable> commonTables, Set<QualifiedName> openViews) {
    /** A WITH item, and the names that its query sees. */
    record CommonTable(SqlWithItem item, Names names) {}

    static Names in(String database) {
        return new Names(database, Map.of(), Set.of());
    }

    Names with(SqlWith clause) {
        Names names = this;
        Set<String> defined = new HashSet<>();
        for (SqlNode node : clause.withList) {
            SqlWithItem item = (SqlWithItem) node;
            String name = key(item.name.getSimple());
            if (item.recursive.booleanValue()) {
                throw SqlErrors.notSupported(item, "WITH RECURSIVE");
            }
            if (!defined.add(name)) {
                throw SqlErrors.at(item.name, ErrorCode.INVALID_QUERY, "WITH defines '" + name + "' twice");
            }
            Map<String, CommonTable> tables = new HashMap<>(names.commonTables);
            tables.put(name, new CommonTable(item, names));
            names = new Names(database, tables, openViews);
        }
        return names;
    }

    Names inside(ViewDefinition view) {
        Set<QualifiedName> views = new HashSet<>(openViews);
        if (!views.add(view.name())) {
            throw new TarnException(ErrorCode.INVALID_QUERY, "The view " + view.name() + " refers to itself");
        }
        return new Names(view.database(), Map.of(), views);
    }

    @Nullable
    CommonTable commonTable(SqlIdentifier name) {
        return name.isSimple() ? commonTables.get(key(name.getSimple())) : null;
    }

    /** The form in which names are compared. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
