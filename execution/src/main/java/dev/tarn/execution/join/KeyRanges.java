package dev.tarn.execution.join;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.KeyBitmap;
import java.util.Optional;

/** The ranges of integer keys that together span few values, so that a row of them packs into one small word. */
final class KeyRanges {
    private final long[] leasts;
    private final long[] spans;
    private final int span;

    private KeyRanges(long[] leasts, long[] spans, int span) {
        this.leasts = leasts;
        this.spans = spans;
        this.span = span;
    }

    /** Empty unless the keys suit a bitmap. No keys at all do, and span one value. */
    static Optional<KeyRanges> ofDense(IndexedRows rows, QueryContext context) {
        FlatVector[] columns = rows.keyColumns();
        long[] leasts = new long[columns.length];
        long[] spans = new long[columns.length];
        long widest = KeyBitmap.widestSpan(rows.bound(), context.memory());
        long span = 1;
        for (int key = 0; key < columns.length; key++) {
            FlatVector column = columns[key];
            if (column.layout() != Layout.LONG || (rows.keys().get(key).nullsMatch() && column.mayHaveNulls())) {
                return Optional.empty();
            }
            LongRange range = new LongRange();
            range.add(column, rows.bound());
            if (!range.spansAtMost(widest / span)) {
                return Optional.empty();
            }
            leasts[key] = range.least();
            spans[key] = range.span();
            span *= spans[key];
        }
        return Optional.of(new KeyRanges(leasts, spans, (int) span));
    }

    /** The least word that {@link #pack} gives for keys within the ranges. */
    long least() {
        return leasts.length == 1 ? leasts[0] : 0;
    }

    int span() {
        return span;
    }

    /** A word for each row, which is NULL or outside the span if any key is. A single key is its own word. */
    Vector pack(Batch keys, FlatVector scratch) {
        if (leasts.length == 1) {
            return keys.column(0);
        }
        int count = keys.rowCount();
        long words = scratch.reset(count).slots();
        Memory.fill(words, 8L * count, (byte) 0);
        for (int key = 0; key < leasts.length; key++) {
            FlatVector values = keys.column(key).values();
            int[] slots = Vectors.slotsOf(keys.column(key));
            for (int row = 0; row < count; row++) {
                long offset = values.getLong(slots[row]) - leasts[key];
                long before = Memory.getLong(words + 8L * row);
                long outside = (before | offset | (spans[key] - 1 - offset) | (values.validBit(slots[row]) - 1)) >> 63;
                Memory.putLong(words + 8L * row, (before * spans[key] + offset) | outside);
            }
        }
        return scratch;
    }
}
