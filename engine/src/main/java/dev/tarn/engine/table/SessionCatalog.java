package dev.tarn.engine.table;

import dev.tarn.core.Cancellation;
import dev.tarn.core.type.Column;
import dev.tarn.parser.Parser;
import dev.tarn.storage.catalog.CatalogStore;
import dev.tarn.storage.catalog.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** A session's hold on a catalog: its current database, and the definitions that it has read and checked. Thread-safe. */
public final class SessionCatalog implements AutoCloseable {
    private final CatalogStore store;
    private volatile String currentDatabase = QualifiedName.DEFAULT_DATABASE;
    private volatile Definitions latest = new Definitions(-1, Map.of());

    /** What has been looked up since the catalog was seen at a revision. */
    record Definitions(long revision, Map<QualifiedName, Relation> relations) {}

    public SessionCatalog(CatalogStore store) {
        this.store = store;
    }

    public String currentDatabase() {
        return currentDatabase;
    }

    /**
     * The catalog for a statement that starts now.
     *
     * @param viewColumns plans a view in the given catalog; none if its query is no longer valid
     */
    public Catalog open(Cancellation cancellation, BiFunction<Catalog, ViewDefinition, List<Column>> viewColumns) {
        if (store.isLoading()) {
            // A script starts with definitions and goes on to a query, so the wait is spent loading the query grammar.
            Parser.parse("SELECT count(*) FROM t WHERE a = 1 AND b < DATE '2000-01-01'");
        }
        long revision = store.revision(cancellation);
        Definitions definitions = latest;
        if (definitions.revision != revision) {
            definitions = new Definitions(revision, new ConcurrentHashMap<>());
            latest = definitions;
        }
        return new Catalog(this, definitions, currentDatabase, cancellation, viewColumns);
    }

    CatalogStore store() {
        return store;
    }

    void use(String database) {
        currentDatabase = database;
    }

    @Override
    public void close() {
        store.close();
    }
}
