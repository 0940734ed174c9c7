package dev.tarn.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.table.Buckets;
import dev.tarn.core.table.DeclaredColumn;
import dev.tarn.core.table.HiveSql;
import dev.tarn.core.table.StorageFormat;
import dev.tarn.core.table.TableDeclaration;
import dev.tarn.storage.catalog.QualifiedName;
import dev.tarn.storage.catalog.StoredRelation;
import dev.tarn.storage.catalog.StoredTable;
import dev.tarn.storage.catalog.StoredView;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes the statement that creates a table or a view as it is now. */
final class CreateStatement {
    private final StringJoiner lines = new StringJoiner("\n");

    private CreateStatement() {}

    static String of(StoredRelation relation, String currentDatabase) {
        QualifiedName name = relation.name();
        boolean plain = name.database().equals(QualifiedName.DEFAULT_DATABASE)
                && name.database().equals(currentDatabase);
        String sqlName = plain ? HiveSql.name(name.name()) : name.toSql();
        CreateStatement statement = new CreateStatement();
        if (relation instanceof StoredTable table) {
            statement.table(table, sqlName);
        } else {
            statement.view((StoredView) relation, sqlName, currentDatabase);
        }
        return statement.lines.toString();
    }

    private void view(StoredView view, String name, String currentDatabase) {
        if (!view.database().equals(currentDatabase)) {
            lines.add("-- Run this after USE " + HiveSql.string(view.database()));
        }
        lines.add("CREATE VIEW " + name + (view.columnNames().isEmpty() ? "" : " " + names(view.columnNames()))
                + comment(view.comment()) + " AS");
        lines.add(view.sql());
    }

    private void table(StoredTable table, String name) {
        TableDeclaration declaration = table.declaration();
        list("CREATE " + (table.managed() ? "" : "EXTERNAL ") + "TABLE " + name, columns(declaration.columns()));
        quoted("COMMENT", declaration.comment());
        list("PARTITIONED BY", columns(declaration.keys()));
        if (declaration.buckets() != null) {
            buckets(declaration.buckets());
        }
        format(declaration.format());
        quoted("LOCATION", table.managed() ? null : table.location().text());
        list("TBLPROPERTIES", HiveSql.assignments(declaration.properties()));
    }

    private void buckets(Buckets buckets) {
        String order = buckets.sortedBy().stream()
                .map(column -> HiveSql.name(column.name()) + (column.descending() ? " DESC" : " ASC"))
                .collect(joining(", "));
        lines.add("CLUSTERED BY " + names(buckets.columns()) + (order.isEmpty() ? "" : " SORTED BY (" + order + ")")
                + " INTO " + buckets.count() + " BUCKETS");
    }

    private void format(StorageFormat format) {
        quoted("ROW FORMAT SERDE", format.serde());
        quoted("STORED BY", format.storageHandler());
        list("WITH SERDEPROPERTIES", HiveSql.assignments(format.serdeProperties()));
        if (format.storedAs() != null) {
            lines.add("STORED AS " + HiveSql.nameIfNeeded(format.storedAs()));
        }
        quoted("STORED AS INPUTFORMAT", format.inputFormat());
        quoted("OUTPUTFORMAT", format.outputFormat());
    }

    private void quoted(String words, @Nullable String text) {
        if (text != null) {
            lines.add(words + " " + HiveSql.string(text));
        }
    }

    private void list(String words, List<String> items) {
        if (!items.isEmpty()) {
            lines.add(words + " (\n  " + String.join(",\n  ", items) + ")");
        }
    }

    private static List<String> columns(List<DeclaredColumn> columns) {
        return columns.stream()
                .map(column ->
                        HiveSql.name(column.column().name()) + " " + column.typeText() + comment(column.comment()))
                .toList();
    }

    private static String names(List<String> names) {
        return names.stream().map(HiveSql::name).collect(joining(", ", "(", ")"));
    }

    private static String comment(@Nullable String comment) {
        return comment == null ? "" : " COMMENT " + HiveSql.string(comment);
    }
}
