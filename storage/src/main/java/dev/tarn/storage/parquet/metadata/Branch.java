package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, an array or a map. It has a child for each of its type's. */
public record Branch(Type type, int definedAt, List<Node> children) implements Node {
    @Override
    public @Nullable Leaf anyLeaf() {
        for (Node child : children) {
            if (child instanceof Leaf leaf && leaf.type().layout() != Layout.BYTES) {
                return leaf;
            }
        }
        for (Node child : children) {
            Leaf leaf = child.anyLeaf();
            if (leaf != null) {
                return leaf;
            }
        }
        return null;
    }

    /** The child of exactly this name, else the first that has it in another case. */
    public @Nullable Node field(String name) {
        int index = Column.names(type.children()).indexOf(name);
        index = index >= 0 ? index : Column.indexOf(type.children(), name);
        return index < 0 ? null : children.get(index);
    }
}
