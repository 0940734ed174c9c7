package dev.tarn.execution.expression;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.Literal;
import org.jspecify.annotations.Nullable;

/** A single value, which takes no memory until a row needs it. */
final class LiteralNode implements Node {
    private final Literal literal;
    private final Arena arena;
    private @Nullable ConstantVector vector;

    LiteralNode(Literal literal, Arena arena) {
        this.literal = literal;
        this.arena = arena;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        if (vector == null) {
            vector = ConstantVector.of(literal.type(), literal.value(), arena);
        }
        return vector;
    }
}
