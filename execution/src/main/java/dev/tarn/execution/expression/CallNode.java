package dev.tarn.execution.expression;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.function.kernel.Kernel;
import java.time.DateTimeException;
import java.util.List;

/** Runs a kernel on the values of its arguments. */
final class CallNode implements Node {
    private final Expression source;
    private final Kernel kernel;
    private final List<Node> arguments;
    private final FlatVector result;

    CallNode(Expression source, Kernel kernel, List<Node> arguments, Arena arena) {
        this.source = source;
        this.kernel = kernel;
        this.arguments = arguments;
        this.result = new FlatVector(source.type(), arena);
    }

    static Vector[] evaluateAll(List<Node> nodes, Batch batch, int[] rows, int count) {
        Vector[] values = new Vector[nodes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = nodes.get(i).evaluate(batch, rows, count);
        }
        return values;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        Vector[] values = evaluateAll(arguments, batch, rows, count);
        try {
            kernel.apply(values, count, result.reset(count));
        } catch (ArithmeticException | DateTimeException outOfRange) {
            String what = source instanceof Call call ? call.function() : "a cast";
            throw new TarnException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    "The result of " + what + " is out of range for " + source.type(),
                    outOfRange);
        }
        return result;
    }
}
