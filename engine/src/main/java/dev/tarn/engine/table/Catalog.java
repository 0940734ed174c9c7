package dev.tarn.engine.table;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.core.table.DeclaredColumn;
import dev.tarn.core.type.Column;
import dev.tarn.parser.TableName;
import dev.tarn.storage.catalog.CatalogStore;
import dev.tarn.storage.catalog.QualifiedName;
import dev.tarn.storage.catalog.StoredRelation;
import dev.tarn.storage.catalog.StoredTable;
import dev.tarn.storage.catalog.StoredView;
import dev.tarn.storage.catalog.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The databases, tables and views as one statement sees them. It has every change that was committed before it began. */
public final class Catalog {
    private final SessionCatalog session;
    private final SessionCatalog.Definitions definitions;
    private final String currentDatabase;
    private final Cancellation cancellation;
    private final BiFunction<Catalog, ViewDefinition, List<Column>> viewColumns;

    /** Differs whenever a name may have changed its meaning. */
    public record Version(long revision, String currentDatabase) {}

    Catalog(
            SessionCatalog session,
            SessionCatalog.Definitions definitions,
            String currentDatabase,
            Cancellation cancellation,
            BiFunction<Catalog, ViewDefinition, List<Column>> viewColumns) {
        this.session = session;
        this.definitions = definitions;
        this.currentDatabase = currentDatabase;
        this.cancellation = cancellation;
        this.viewColumns = viewColumns;
    }

    public Version version() {
        return new Version(definitions.revision(), currentDatabase);
    }

    public String currentDatabase() {
        return currentDatabase;
    }

    /** Sets the database of the session's later statements, and gives its name. */
    public String use(String database) {
        String name = InformationSchema.isNamed(database)
                ? InformationSchema.NAME
                : read(content -> content.database(database)).name();
        session.use(name);
        return name;
    }

    /** Completes a name with the current database, whether or not anything has it. */
    public QualifiedName resolve(TableName name) {
        return new QualifiedName(Objects.requireNonNullElse(name.database(), currentDatabase), name.table());
    }

    /** Fails if there is none. */
    public Relation relation(QualifiedName name) {
        if (InformationSchema.isNamed(name.database())) {
            return InformationSchema.named(name).table(this);
        }
        Relation relation = definitions.relations().get(name);
        if (relation == null) {
            StoredRelation stored = read(content -> content.relation(name));
            relation = stored instanceof StoredTable table
                    ? define(table, new Warnings())
                    : ViewDefinition.of((StoredView) stored);
            definitions.relations().put(name, relation);
        }
        return relation;
    }

    /** Fails if there is none, or the name is not that of a table of files. */
    public TableDefinition table(QualifiedName name) {
        if (relation(name) instanceof TableDefinition table) {
            return table;
        }
        throw new TarnException(ErrorCode.INVALID_QUERY, "'" + name + "' is a view, and this needs a table");
    }

    /** Fails, naming the table and the column or property, unless its declaration is valid. It need not be stored yet. */
    public TableDefinition define(StoredTable table, Warnings warnings) {
        return new TableDefinition(table, store(), warnings);
    }

    /** The tables and views of all databases, in the order of their names. */
    public List<StoredRelation> relations() {
        return read(content -> content.databases().stream()
                .flatMap(database -> content.relations(database).stream())
                .toList());
    }

    /** What {@code SELECT *} gives; none for a view whose query is no longer valid. */
    public List<Column> columnsOf(StoredRelation relation) {
        if (relation instanceof StoredTable table) {
            return DeclaredColumn.columns(table.declaration().allColumns());
        }
        // A view of information_schema.columns is planned for its columns alone, so its own rows can do without views.
        Catalog inner = new Catalog(session, definitions, currentDatabase, cancellation, (catalog, view) -> List.of());
        return viewColumns.apply(inner, ViewDefinition.of((StoredView) relation));
    }

    public <T> T read(Function<Transaction, T> work) {
        return store().read(cancellation, work);
    }

    /** One transaction. This statement's definitions do not follow it. */
    public <T> T write(Function<Transaction, T> work) {
        return store().write(cancellation, work);
    }

    public CatalogStore store() {
        return session.store();
    }
}
