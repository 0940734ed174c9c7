package dev.tarn.engine.table;

import dev.tarn.core.TarnException;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.parser.Statement;
import dev.tarn.projection.Location;

/** The statements that define tables. Each returns its summary for the user. */
public final class TableCommands {
    private final Catalog catalog;
    private final Location workingDirectory;

    public TableCommands(Catalog catalog, Location workingDirectory) {
        this.catalog = catalog;
        this.workingDirectory = workingDirectory;
    }

    public String create(Statement.CreateTable statement, QueryContext context) {
        throw TarnException.notSupported("CREATE TABLE");
    }

    /** Checks a definition without adding it to the catalog, which CREATE TABLE AS does once the rows are written. */
    public TableDefinition define(Statement.CreateTable statement, QueryContext context) {
        throw TarnException.notSupported("CREATE TABLE");
    }

    public String setProperties(Statement.SetTableProperties statement, QueryContext context) {
        throw TarnException.notSupported("ALTER TABLE");
    }

    public String drop(Statement.DropTable statement) {
        throw TarnException.notSupported("DROP TABLE");
    }

    /** Always fails, saying why for this table: partitions are projected or discovered, and never registered. */
    public String changePartitions(Statement.ChangePartitions statement) {
        throw TarnException.notSupported(statement.command());
    }
}
