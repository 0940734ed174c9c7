package dev.tarn.engine.write;

import dev.tarn.engine.planner.PlannedQuery;
import dev.tarn.engine.planner.QueryPlanner;
import dev.tarn.engine.table.Catalog;
import dev.tarn.engine.table.TableCommands;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.parser.Statement;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import dev.tarn.storage.catalog.QualifiedName;

/** Runs the statements that write. Each takes effect whole or not at all, so one that failed can be run again. */
public final class WriteCommands {
    private final Catalog catalog;
    private final Location workingDirectory;

    public WriteCommands(Catalog catalog, Location workingDirectory) {
        this.catalog = catalog;
        this.workingDirectory = workingDirectory;
    }

    public WriteResult copy(Statement.Copy statement, QueryPlanner planner, QueryContext context) {
        Location target = Locations.parse(statement.path(), workingDirectory);
        CopyOptions options = CopyOptions.of(statement, target, context.files().find(target));
        PlannedQuery query = planner.plan(statement.query().node());
        return Copies.job(target, options, query, context).run(context);
    }

    public WriteResult insert(Statement.Insert statement, QueryPlanner planner, QueryContext context) {
        TableDefinition table = catalog.table(catalog.resolve(statement.name()));
        PlannedQuery query = planner.plan(statement.query().node());
        return Inserts.job(statement, table, query, context).run(context);
    }

    /** The table enters the catalog only when its rows are published. */
    public WriteResult createTableAs(Statement.CreateTableAs statement, QueryPlanner planner, QueryContext context) {
        QualifiedName name = catalog.resolve(statement.name());
        if (statement.ifNotExists() && catalog.find(name) != null) {
            return new WriteResult(0, name + " exists already, so nothing was written");
        }
        catalog.checkFree(name);
        PlannedQuery query = planner.plan(statement.query().node());
        NewTable newTable = new NewTable(statement, query);
        TableDefinition table = new TableCommands(catalog, workingDirectory).define(newTable.definition(), context);
        WriteResult result = newTable.job(table, context).run(context);
        catalog.add(table);
        return result;
    }
}
