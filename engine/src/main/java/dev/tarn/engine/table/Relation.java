package dev.tarn.engine.table;

import dev.tarn.storage.catalog.QualifiedName;

/** An entry of the {@link Catalog}. Immutable. */
public sealed interface Relation permits SystemTable, TableDefinition, ViewDefinition {
    QualifiedName name();
}
