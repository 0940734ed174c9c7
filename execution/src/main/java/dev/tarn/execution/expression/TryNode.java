package dev.tarn.execution.expression;

import dev.tarn.core.TarnException;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** TRY. A batch in which some row fails is done again a row at a time. */
final class TryNode implements Node {
    private final Node value;
    private final FlatVector result;

    TryNode(Node value, FlatVector result) {
        this.value = value;
        this.result = result;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        Vector all = attempt(batch, rows, count);
        if (all != null) {
            return all;
        }
        result.reset(count);
        int[] row = new int[1];
        for (int i = 0; i < count; i++) {
            row[0] = rows[i];
            Vector one = attempt(batch, row, 1);
            if (one == null) {
                result.setNull(i);
            } else {
                Vectors.append(one, 1, result, i);
            }
        }
        return result;
    }

    private @Nullable Vector attempt(Batch batch, int[] rows, int count) {
        try {
            return value.evaluate(batch, rows, count);
        } catch (TarnException failure) {
            if (failure.code().isCausedByValue()) {
                return null;
            }
            throw failure;
        }
    }
}
