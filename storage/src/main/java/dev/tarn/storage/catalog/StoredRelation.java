package dev.tarn.storage.catalog;

/** A table or a view, as the catalog holds it. */
public sealed interface StoredRelation permits StoredTable, StoredView {
    QualifiedName name();
}
