package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.type.Type;

/**
 * How a flat column is stored.
 *
 * @param type the SQL type that holds its values
 * @param valueBytes the size of a plain value, or 0 for a boolean or a string of any length
 * @param position its place among the chunks of a row group
 */
public record Leaf(
        String name,
        Type type,
        org.apache.parquet.format.Type physical,
        int valueBytes,
        Form form,
        boolean optional,
        int position) {

    /** How a physical value stands for a value of the SQL type. */
    public enum Form {
        DIRECT,
        UNSIGNED,
        MILLIS,
        NANOS,
        /** A decimal, as bytes in two's complement. */
        BIG_ENDIAN,
        FLOAT16,
        UUID,
        /** The column has no type of its own, since it holds only NULLs. */
        ALWAYS_NULL
    }
}
