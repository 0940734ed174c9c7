package dev.tarn.engine;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.PlanPrinter;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.engine.table.Catalog;
import dev.tarn.engine.table.TableCommands;
import dev.tarn.engine.table.ViewDefinition;
import dev.tarn.engine.write.WriteCommands;
import dev.tarn.engine.write.WriteResult;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.run.Execution;
import dev.tarn.parser.Statement;
import dev.tarn.storage.catalog.QualifiedName;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** Runs the statements other than plain queries. */
final class Commands {
    static final List<Column> PLAN_COLUMNS = List.of(new Column("plan", Type.VARCHAR));

    private final SessionState session;
    private final Catalog catalog;
    private final Run run;
    private final QueryContext context;

    Commands(SessionState session, Run run) {
        this.session = session;
        this.catalog = session.catalog();
        this.run = run;
        this.context = run.context();
    }

    Outcome execute(ParsedStatement parsed) {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Explain explain) {
            return explain(
                    explain, parsed.query().orElseThrow(() -> TarnException.notSupported("EXPLAIN without a query")));
        }
        if (parsed.query().isPresent()) {
            WriteResult written = write(statement);
            return new Outcome.Done(OptionalLong.of(written.rows()), written.summary());
        }
        return new Outcome.Done(OptionalLong.empty(), define(statement));
    }

    private Outcome explain(Statement.Explain explain, Statement.Query query) {
        if (explain.analyze() && !(explain.statement() instanceof Statement.Query)) {
            throw TarnException.notSupported("EXPLAIN ANALYZE of a statement that writes; analyze its query instead");
        }
        PlanNode plan = run.newPlanner().plan(query.node()).plan();
        Function<PlanNode, String> notes = node -> "";
        if (explain.analyze()) {
            Execution execution = new Execution(plan, context, true);
            execution.runInto(scratch -> batch -> {});
            notes = execution::profile;
        }
        List<List<Expression>> lines = PlanPrinter.print(plan, notes).stream()
                .map(line -> List.<Expression>of(Literals.text(line)))
                .toList();
        return new Outcome.Rows(PLAN_COLUMNS, new PlanNode.Values(Column.types(PLAN_COLUMNS), lines));
    }

    private WriteResult write(Statement statement) {
        context.snapshot().rememberNames();
        WriteCommands writes = new WriteCommands(catalog, session.workingDirectory());
        if (statement instanceof Statement.Copy copy) {
            return writes.copy(copy, run.newPlanner(), context);
        } else if (statement instanceof Statement.Insert insert) {
            return writes.insert(insert, run.newPlanner(), context);
        }
        return writes.createTableAs((Statement.CreateTableAs) statement, run.newPlanner(), context);
    }

    /** Changes the catalog or a setting, and returns a line that says so. */
    private String define(Statement statement) {
        TableCommands tables = new TableCommands(catalog, session.workingDirectory());
        if (statement instanceof Statement.CreateTable create) {
            return tables.create(create, context);
        } else if (statement instanceof Statement.DropTable drop) {
            return tables.drop(drop);
        } else if (statement instanceof Statement.SetTableProperties alter) {
            return tables.setProperties(alter, context);
        } else if (statement instanceof Statement.ChangePartitions change) {
            return tables.changePartitions(change);
        } else if (statement instanceof Statement.CreateView create) {
            return createView(create);
        } else if (statement instanceof Statement.DropView drop) {
            QualifiedName name = catalog.resolve(drop.name());
            boolean existed = catalog.find(name) != null;
            catalog.dropView(name, drop.ifExists());
            return existed ? "Dropped view " + name : "There is no view " + name + " to drop";
        } else if (statement instanceof Statement.CreateDatabase create) {
            boolean existed = catalog.databases().stream().anyMatch(create.name()::equalsIgnoreCase);
            catalog.createDatabase(create.name(), create.ifNotExists());
            return existed ? "The database " + create.name() + " exists already" : "Created database " + create.name();
        } else if (statement instanceof Statement.Use use) {
            catalog.use(use.database());
            return "Using database " + catalog.currentDatabase();
        }
        Statement.Set set = (Statement.Set) statement;
        session.set(set.name(), set.value());
        return "Set " + set.name() + (Settings.isForFileSystems(set.name()) ? "" : " to " + set.value());
    }

    private String createView(Statement.CreateView create) {
        if (create.query().parameterCount() > 0) {
            throw new TarnException(ErrorCode.INVALID_QUERY, "A view cannot have parameters (?)");
        }
        QualifiedName name = catalog.resolve(create.name());
        ViewDefinition view = new ViewDefinition(name, create.columns(), create.sql(), catalog.currentDatabase());
        List<Column> columns = run.newPlanner().describe(view);
        for (int i = 0; i < columns.size(); i++) {
            if (Column.indexOf(columns, columns.get(i).name()) < i) {
                throw new TarnException(
                        ErrorCode.INVALID_QUERY,
                        "The view has two columns named '" + columns.get(i).name() + "'. Rename one with AS");
            }
        }
        if (create.orReplace()) {
            catalog.addOrReplace(view);
        } else {
            catalog.add(view);
        }
        return "Created view " + name;
    }
}
