package dev.tarn.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.SplitOutput;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands in for a row group whose bounds are exact: a row of the least values, one of the greatest, and NULLs. */
final class ExtremeRows implements ColumnLoader {
    private final Arena arena;
    private final Map<Integer, FlatVector> storage = new HashMap<>();
    private final Map<Integer, Domain> bounds = new HashMap<>();
    private final Map<Integer, ConstantVector> row = new HashMap<>();

    ExtremeRows(Arena arena) {
        this.arena = arena;
    }

    /** Returns false if the column has to be read. */
    boolean add(int column, ColumnReader reader, RowGroupFile group) {
        Domain exact = reader.exactBounds(group);
        if (exact != null) {
            storage.computeIfAbsent(column, unused -> new FlatVector(reader.type(), arena));
            bounds.put(column, exact);
        }
        return exact != null;
    }

    /** All columns have been added. */
    void emitTo(SplitOutput output, long rowCount, int batchRows) {
        setRow(Range::low);
        output.emit(1, this);
        if (rowCount > 1) {
            setRow(Range::high);
            output.emit(1, this);
        }
        setRow(range -> null);
        for (long left = rowCount - 2; left > 0; left -= batchRows) {
            output.emit((int) Math.min(left, batchRows), this);
        }
    }

    @Override
    public Vector load(int column, Selection selection) {
        return requireNonNull(row.get(column));
    }

    private void setRow(Function<Range, @Nullable Object> end) {
        bounds.forEach((column, domain) -> row.put(
                column,
                ConstantVector.of(
                        domain.ranges().isEmpty()
                                ? null
                                : end.apply(domain.ranges().get(0)),
                        requireNonNull(storage.get(column)))));
    }
}
