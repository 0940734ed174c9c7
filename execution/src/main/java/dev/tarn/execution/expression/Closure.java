package dev.tarn.execution.expression;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Gatherer;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Lambda;
import dev.tarn.execution.expression.Expression.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A compiled lambda. Its body is evaluated on a batch of its parameters and then the columns that it captures. */
final class Closure {
    private final int[] captures;
    private final Gatherer[] gatherers;
    private final Node body;

    Closure(Lambda lambda, NodeCompiler compiler, Arena arena) {
        List<ColumnRef> captured = new ArrayList<>();
        Expression moved = Expressions.rewrite(lambda.body(), part -> {
            if (!(part instanceof ColumnRef column)) {
                return part;
            }
            if (!captured.contains(column)) {
                captured.add(column);
            }
            return new ColumnRef(lambda.parameters().size() + captured.indexOf(column), column.type());
        });
        this.captures = captured.stream().mapToInt(ColumnRef::index).toArray();
        this.gatherers = captured.stream()
                .map(column -> new Gatherer(column.type(), arena))
                .toArray(Gatherer[]::new);
        this.body = compiler.node(asColumns(moved, lambda.parameters(), Set.of()), null);
    }

    /** Evaluates the body for each position of the parameters, with the captures of the row that is given for it. */
    Vector apply(Vector[] parameters, Batch enclosing, int[] rows, int count) {
        Vector[] columns = Arrays.copyOf(parameters, parameters.length + captures.length, Vector[].class);
        for (int i = 0; i < captures.length; i++) {
            columns[parameters.length + i] = gatherers[i].gather(enclosing.column(captures[i]), rows, count);
        }
        return body.evaluate(new Batch(count, columns), Selection.identity(), count);
    }

    private static Expression asColumns(Expression expression, List<String> parameters, Set<String> shadowed) {
        if (expression instanceof Variable variable && !shadowed.contains(variable.name())) {
            return new ColumnRef(parameters.indexOf(variable.name()), variable.type());
        }
        Set<String> hidden = new HashSet<>(shadowed);
        if (expression instanceof Lambda inner) {
            hidden.addAll(inner.parameters());
        }
        List<Expression> children = Expressions.children(expression).stream()
                .map(child -> asColumns(child, parameters, hidden))
                .toList();
        return children.isEmpty() ? expression : Expressions.withChildren(expression, children);
    }
}
