package dev.tarn.execution.expression;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Parameter;
import dev.tarn.execution.function.Casts;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Evaluates what names no column. Parameters, the clock and the zone are those of the given run. */
public final class ConstantFolder {
    private ConstantFolder() {}

    /** The single value of an expression that names no column. */
    public static @Nullable Object evaluate(Expression expression, QueryContext context) {
        Expression folded = fold(expression, context);
        return folded instanceof Literal literal ? literal.value() : compute(folded, context);
    }

    /** Replaces constant parts with literals. One that fails stays, since it is an error only if a row reaches it. */
    public static Expression fold(Expression expression, QueryContext context) {
        return Expressions.rewrite(expression, part -> foldPart(part, context));
    }

    private static Expression foldPart(Expression part, QueryContext context) {
        if (part instanceof Parameter parameter) {
            return new Literal(context.parameters().get(parameter.index()), parameter.type());
        }
        if (part instanceof Literal || !Expressions.isConstant(part)) {
            return part;
        }
        if (part instanceof Cast cast
                && cast.value() instanceof Literal literal
                && (literal.value() == null || Casts.keepsSlots(literal.type(), cast.type()))) {
            return new Literal(literal.value(), cast.type());
        }
        try {
            return new Literal(compute(part, context), part.type());
        } catch (TarnException failure) {
            if (Memo.dependsOnValues(failure)) {
                return part;
            }
            throw failure;
        }
    }

    private static @Nullable Object compute(Expression constant, QueryContext context) {
        try (Arena arena = new Arena(context.memory())) {
            return new NodeCompiler(context, arena)
                    .node(Expressions.rewrite(constant, InLists::normalize), new BitSet())
                    .evaluate(new Batch(1), Selection.identity(), 1)
                    .get(0);
        }
    }
}
