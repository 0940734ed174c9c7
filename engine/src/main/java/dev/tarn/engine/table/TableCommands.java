package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.parser.Statement;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import dev.tarn.projection.discovered.DiscoveredLayout;
import dev.tarn.storage.catalog.QualifiedName;
import java.util.LinkedHashMap;
import java.util.Map;

/** The statements that define tables. Each returns its summary for the user. */
public final class TableCommands {
    private final Catalog catalog;
    private final Location workingDirectory;

    public TableCommands(Catalog catalog, Location workingDirectory) {
        this.catalog = catalog;
        this.workingDirectory = workingDirectory;
    }

    public String create(Statement.CreateTable statement, QueryContext context) {
        QualifiedName name = catalog.resolve(statement.name());
        if (statement.ifNotExists() && catalog.find(name) != null) {
            return "'" + name + "' exists already, and is unchanged";
        }
        catalog.add(define(statement, context));
        return "Created table " + name;
    }

    /** Checks a definition without adding it to the catalog, which CREATE TABLE AS does once the rows are written. */
    public TableDefinition define(Statement.CreateTable statement, QueryContext context) {
        QualifiedName name = catalog.resolve(statement.name());
        catalog.checkFree(name);
        return new TableDefinition(name, statement, locate(name, statement, context), workingDirectory, context);
    }

    /** The table stays as it was unless all of its properties, old and new, are valid together. */
    public String setProperties(Statement.SetTableProperties statement, QueryContext context) {
        TableDefinition table = catalog.table(catalog.resolve(statement.name()));
        Statement.CreateTable old = table.declaration();
        Map<String, String> properties = new LinkedHashMap<>(old.properties());
        statement.properties().forEach((key, value) -> {
            properties.keySet().removeIf(key::equalsIgnoreCase);
            properties.put(key, value);
        });
        Statement.CreateTable changed = new Statement.CreateTable(
                old.name(), false, old.columns(), old.partitionColumns(), old.format(), old.location(), properties);
        catalog.addOrReplace(new TableDefinition(table.name(), changed, table.location(), workingDirectory, context));
        return "Changed table " + table.name();
    }

    public String drop(Statement.DropTable statement) {
        QualifiedName name = catalog.resolve(statement.name());
        boolean existed = catalog.find(name) != null;
        catalog.dropTable(name, statement.ifExists());
        return existed ? "Dropped table " + name : "There is no table '" + name + "' to drop";
    }

    /** Always fails, saying why for this table: partitions are projected or discovered, and never registered. */
    public String changePartitions(Statement.ChangePartitions statement) {
        TableDefinition table = catalog.table(catalog.resolve(statement.name()));
        String reason;
        if (table.partitionColumns().isEmpty()) {
            reason = "it has no partition columns";
        } else if (table.layout() instanceof DiscoveredLayout) {
            reason = "Tarn does not support registered partitions. Every query finds the key=value folders that exist,"
                    + " so leave the statement out; for other folders, use projection and storage.location.template";
        } else {
            reason = "it uses partition projection, so change its projection.* properties instead";
        }
        throw new TarnException(
                ErrorCode.NOT_SUPPORTED,
                statement.command() + " is refused for the table '" + table.name() + "': " + reason);
    }

    private Location locate(QualifiedName name, Statement.CreateTable statement, QueryContext context) {
        String text = statement.location();
        try {
            return text == null
                    ? catalog.newManagedLocation(context.settings())
                    : Locations.parse(text, workingDirectory);
        } catch (TarnException failure) {
            throw TableDefinition.about(name, failure);
        }
    }
}
