package dev.tarn.engine.table;

/** An entry of the {@link Catalog}. Immutable. */
public sealed interface Relation permits TableDefinition, ViewDefinition {
    QualifiedName name();
}
