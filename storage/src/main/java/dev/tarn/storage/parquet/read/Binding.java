package dev.tarn.storage.parquet.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Location;
import dev.tarn.storage.parquet.metadata.Branch;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import org.jspecify.annotations.Nullable;

/** The leaf that holds a flat column or field in the files of one schema, and how its values get the declared type. */
record Binding(Column column, Leaf leaf, Conversion conversion) {
    /** Null if the column is NULL throughout this file, and has no type to convert. */
    static @Nullable Binding of(Column column, @Nullable Node node, ParquetFile file) {
        if (node instanceof Leaf leaf && leaf.form() != Leaf.Form.ALWAYS_NULL) {
            Conversion conversion = Conversion.of(leaf, column.type());
            if (conversion != null) {
                return new Binding(column, leaf, conversion);
            }
        }
        checkOnlyNulls(column.name(), column.type().toString(), node, file);
        return null;
    }

    /** The node of a nested column, which is of the declared kind. Null if the column is NULL throughout this file. */
    static @Nullable Branch branch(String name, Kind kind, @Nullable Node node, ParquetFile file) {
        if (node instanceof Branch branch && branch.type().kind() == kind && branch.anyLeaf() != null) {
            return branch;
        }
        checkOnlyNulls(name, kind.name(), node, file);
        return null;
    }

    TarnException valueDoesNotFit(Location file) {
        return mismatch(column.name(), leaf.type(), file, "and holds a value that does not fit " + column.type());
    }

    private static void checkOnlyNulls(String name, String declared, @Nullable Node node, ParquetFile file) {
        if (node != null && !file.footer().hasOnlyNulls(node)) {
            throw mismatch(name, node.type(), file.location(), "which cannot be read as " + declared);
        }
    }

    private static TarnException mismatch(String name, Type stored, Location file, String problem) {
        return new TarnException(
                ErrorCode.SCHEMA_MISMATCH,
                "The column " + name + " of " + file + " is " + stored + ", " + problem
                        + "; declare a type that holds its values, or rewrite the file");
    }
}
