package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds where a subquery uses values of the query around it. */
final class Captures {
    private Captures() {}

    static boolean occurIn(PlanNode node) {
        return !in(node).isEmpty();
    }

    static boolean occurIn(Expression expression) {
        return expression instanceof ColumnRef column
                ? column.index() < 0
                : Expressions.children(expression).stream().anyMatch(Captures::occurIn);
    }

    /** Each capture that the plan names, once. */
    static List<ColumnRef> in(PlanNode node) {
        Set<ColumnRef> captures = new LinkedHashSet<>();
        collect(node, captures);
        return List.copyOf(captures);
    }

    private static void collect(PlanNode node, Set<ColumnRef> captures) {
        for (Expression expression : Plans.expressions(node)) {
            Plans.forEachColumn(expression, column -> {
                if (column.index() < 0) {
                    captures.add(column);
                }
            });
        }
        node.inputs().forEach(input -> collect(input, captures));
    }
}
