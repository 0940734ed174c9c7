package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.type.Type;
import org.jspecify.annotations.Nullable;

/** A column of a file, or a part of one, without the wrappers in which writers have put lists and maps. */
public sealed interface Node permits Leaf, Branch {
    Type type();

    /** The definition level from which on the value is not NULL. An array or a map has items above it. */
    int definedAt();

    /** A leaf whose levels give this node's shape, and no string if that is easy. Only a group without fields has none. */
    @Nullable
    Leaf anyLeaf();
}
