package dev.tarn.execution.expression;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.nested.Elements;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.function.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/**
 * Calls a function of arrays or a map, and a lambda. The lambda is evaluated on all elements, a batch at a time, and the
 * function's kernel gets an array of its results in its place.
 */
final class LambdaNode implements Node {
    private final List<Node> containers;
    private final Closure lambda;
    private final Kernel kernel;
    private final Elements elements;
    private final Packer packer;
    private final FlatVector outcomes;
    private final FlatVector result;
    private final Cancellation cancellation;
    private int[] enclosing = Rows.NONE;

    LambdaNode(
            Call call, List<Node> containers, Closure lambda, Kernel kernel, Cancellation cancellation, Arena arena) {
        List<Type> types = call.arguments().stream().map(Expression::type).toList();
        this.containers = containers;
        this.lambda = lambda;
        this.kernel = kernel;
        this.elements = new Elements(types.subList(0, containers.size()), false, arena);
        this.packer = new Packer(arena);
        this.outcomes = new FlatVector(Type.array(types.get(containers.size())), arena);
        this.result = new FlatVector(call.type(), arena);
        this.cancellation = cancellation;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        Vector[] arguments = Arrays.copyOf(CallNode.evaluateAll(containers, batch, rows, count), containers.size() + 1);
        arguments[containers.size()] = outcomes.reset(count);
        elements.open(arguments, count);
        packer.clear();
        packer.begin();
        int[] parents = elements.parents();
        int open = 0;
        for (int size = elements.next(); size > 0; size = elements.next()) {
            cancellation.check();
            enclosing = Rows.reserve(enclosing, size);
            for (int i = 0; i < size; i++) {
                enclosing[i] = rows[parents[i]];
            }
            Vector values = lambda.apply(elements.columns(), batch, enclosing, size);
            int[] slots = Vectors.slotsOf(values);
            for (int i = 0; i < size; i++) {
                open = finishUpTo(open, parents[i]);
                packer.add(values.values(), slots[i]);
            }
        }
        finishUpTo(open, count);
        kernel.apply(arguments, count, result.reset(count));
        return result;
    }

    private int finishUpTo(int open, int next) {
        for (int row = open; row < next; row++) {
            packer.finish(outcomes, row);
            packer.begin();
        }
        return next;
    }
}
