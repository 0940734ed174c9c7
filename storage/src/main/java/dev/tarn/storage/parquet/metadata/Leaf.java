package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.type.Type;

/**
 * How the values of a flat type are stored, at any depth.
 *
 * @param type the SQL type that holds its values
 * @param valueBytes the size of a plain value, or 0 for a boolean or a string of any length
 * @param isInNullable whether it lies in a value that can be NULL or empty
 * @param repetition the arrays and maps around it, which is its greatest repetition level
 * @param position its place among the chunks of a row group
 */
public record Leaf(
        Type type,
        org.apache.parquet.format.Type physical,
        int valueBytes,
        Form form,
        int definedAt,
        boolean isInNullable,
        int repetition,
        int position)
        implements Node {
    @Override
    public Leaf anyLeaf() {
        return this;
    }

    /** Whether it is a decimal whose bytes always fit a long. */
    public boolean isShortBigEndian() {
        return form == Form.BIG_ENDIAN && valueBytes > 0 && valueBytes <= Long.BYTES;
    }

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
