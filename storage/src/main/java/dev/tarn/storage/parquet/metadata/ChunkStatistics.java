package dev.tarn.storage.parquet.metadata;

import dev.tarn.storage.parquet.metadata.Leaf.Form;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What can be trusted of the statistics of a chunk, or of one of its pages. */
public final class ChunkStatistics {
    /** Longer bounds are not worth their place in the cache. */
    private static final int LONGEST_BOUND = 128;

    private final boolean ordered;
    private final boolean mayHaveNulls;
    private final boolean hasOnlyNulls;
    private final boolean mayHaveNaN;
    private final boolean maximumIsExact;
    private final boolean isExact;
    private byte @Nullable [] minimum;
    private byte @Nullable [] maximum;

    /** @param ordered whether the writer is known to have compared values in the order of their logical type */
    ChunkStatistics(Statistics stored, Leaf leaf, long entryCount, boolean ordered) {
        this.ordered = ordered;
        boolean counted = stored.isSetNull_count();
        // Some writers have left the NULLs of a struct out of the counts of its fields.
        mayHaveNulls = leaf.definedAt() > 0 && !(counted && stored.null_count == 0 && !leaf.isInNullable());
        hasOnlyNulls = leaf.definedAt() > 0
                && counted
                && stored.null_count == entryCount
                && !stored.isSetMin()
                && !stored.isSetMin_value();
        mayHaveNaN = leaf.type().isFloating() && !(stored.isSetNan_count() && stored.nan_count == 0);
        maximumIsExact = stored.is_max_value_exact;
        // Only bytes are ever cut short without a word. The bounds of floats leave out NaN and the sign of zero.
        boolean unstated = !stored.isSetIs_min_value_exact() && !stored.isSetIs_max_value_exact();
        boolean bytes = leaf.physical() == Type.BYTE_ARRAY || leaf.physical() == Type.FIXED_LEN_BYTE_ARRAY;
        isExact = !leaf.type().isFloating() && (unstated ? !bytes : stored.is_min_value_exact && maximumIsExact);
        // Every writer has compared these as signed numbers, which is their order.
        boolean signed = leaf.form() != Form.UNSIGNED && !bytes;
        if (leaf.physical() == Type.INT96) {
            return;
        }
        if (stored.isSetMin_value() && stored.isSetMax_value() && (ordered || signed)) {
            keep(stored.getMin_value(), stored.getMax_value());
        } else if (stored.isSetMin() && stored.isSetMax() && signed) {
            keep(stored.getMin(), stored.getMax());
        }
    }

    /** Those of one of this chunk's pages. */
    ChunkStatistics ofPage(Statistics stored, Leaf leaf, long entryCount) {
        return new ChunkStatistics(stored, leaf, entryCount, ordered);
    }

    private void keep(byte[] least, byte[] greatest) {
        if (least.length <= LONGEST_BOUND && greatest.length <= LONGEST_BOUND) {
            minimum = least;
            maximum = greatest;
        }
    }

    public boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    public boolean hasOnlyNulls() {
        return hasOnlyNulls;
    }

    /** NaN lies outside the bounds. */
    public boolean mayHaveNaN() {
        return mayHaveNaN;
    }

    /** A plain value, with no length before it. */
    public byte @Nullable [] minimum() {
        return minimum;
    }

    public byte @Nullable [] maximum() {
        return maximum;
    }

    /** If not, the maximum of a string may be only its beginning. */
    public boolean maximumIsExact() {
        return maximumIsExact;
    }

    /** Whether both bounds, if there are any, are values of the chunk. */
    public boolean isExact() {
        return isExact;
    }

    int boundBytes() {
        return minimum == null || maximum == null ? 0 : minimum.length + maximum.length;
    }
}
