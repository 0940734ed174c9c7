package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.WindowCall;
import java.util.List;
import java.util.stream.Stream;

/** Makes batches of an aggregate's arguments and then its FILTER, each valid until the next. */
final class OperandBatches {
    private final List<Expression> operands;
    private final Vector[] vectors;

    OperandBatches(WindowCall call, Arena scratch) {
        this.operands =
                Stream.concat(call.arguments().stream(), call.filter().stream()).toList();
        this.vectors = operands.stream()
                .map(operand -> operand instanceof Literal literal
                        ? ConstantVector.of(literal.type(), literal.value(), scratch)
                        : new FlatVector(operand.type(), scratch))
                .toArray(Vector[]::new);
    }

    /** The slots are in the cursor's current page. */
    Batch read(RowCursor cursor, int[] slots, int count) {
        for (int i = 0; i < vectors.length; i++) {
            if (operands.get(i) instanceof ColumnRef column) {
                Vectors.gather(
                        cursor.column(column.index()),
                        slots,
                        count,
                        vectors[i].values().reset(count),
                        0);
            }
        }
        return new Batch(count, vectors);
    }
}
