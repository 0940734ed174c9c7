package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;

/** Reads a column, keeping its encoding. */
final class ColumnNode implements Node {
    private final int index;
    private int[] ids = Rows.NONE;

    ColumnNode(int index) {
        this.index = index;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        return pick(batch.column(index), rows, count);
    }

    Vector pick(Vector column, int[] rows, int count) {
        if (column instanceof FlatVector flat) {
            return Rows.view(flat, rows, count);
        }
        if (!(column instanceof DictionaryVector encoded) || Rows.arePrefix(rows, count)) {
            return column;
        }
        ids = Rows.reserve(ids, count);
        int[] from = encoded.ids();
        for (int i = 0; i < count; i++) {
            ids[i] = from[rows[i]];
        }
        return new DictionaryVector(encoded.dictionary(), ids);
    }
}
