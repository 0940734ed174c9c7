package dev.tarn.storage.parquet.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Location;
import dev.tarn.storage.parquet.metadata.FileSchema;
import dev.tarn.storage.parquet.metadata.Footer;
import dev.tarn.storage.parquet.metadata.Leaf;
import org.jspecify.annotations.Nullable;

/** Where a column of the table is in the files of one schema, and how its values get the table's type. */
record Binding(Leaf leaf, Conversion conversion) {
    /** Null if the column is NULL throughout this file, and has no type to convert. */
    static @Nullable Binding of(Column column, Footer footer, Location file) {
        FileSchema schema = footer.schema();
        int index = schema.indexOf(column.name());
        if (index < 0) {
            return null;
        }
        Leaf leaf = schema.leaf(index);
        if (leaf != null && leaf.form() == Leaf.Form.ALWAYS_NULL) {
            return null;
        }
        Conversion conversion = leaf == null ? null : Conversion.of(leaf, column.type());
        if (leaf == null || conversion == null) {
            if (footer.hasOnlyNulls(index)) {
                return null;
            }
            throw mismatch(column, schema.columns().get(index).type(), file, "which cannot be read as");
        }
        return new Binding(leaf, conversion);
    }

    TarnException valueDoesNotFit(Column column, Location file) {
        return mismatch(column, leaf.type(), file, "and holds a value that does not fit");
    }

    private static TarnException mismatch(Column column, Type stored, Location file, String problem) {
        return new TarnException(
                ErrorCode.SCHEMA_MISMATCH,
                "The column " + column.name() + " of " + file + " is " + stored + ", " + problem + " " + column.type()
                        + "; declare a type that holds its values, or rewrite the file");
    }
}
