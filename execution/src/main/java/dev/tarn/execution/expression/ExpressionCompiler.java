package dev.tarn.execution.expression;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.context.QueryContext;

/** Compiles expressions for one worker. It is cheap: vectors take memory from the arena only when rows reach them. */
public final class ExpressionCompiler {
    private final QueryContext context;
    private final NodeCompiler nodes;

    public ExpressionCompiler(QueryContext context, Arena arena) {
        this.context = context;
        this.nodes = new NodeCompiler(context, arena);
    }

    public Evaluator compile(Expression expression) {
        Node node = nodes.node(prepare(expression), null);
        return batch -> node.evaluate(batch, Selection.identity(), batch.rowCount());
    }

    public Predicate compilePredicate(Expression condition) {
        Filter filter = nodes.filter(prepare(condition), true, null);
        return (batch, selected) ->
                selected.setCount(filter.select(batch, Selection.identity(), batch.rowCount(), selected.buffer()));
    }

    private Expression prepare(Expression expression) {
        return Expressions.rewrite(ConstantFolder.fold(expression, context), InLists::normalize);
    }
}
