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

    /** Whether the plan is sure to have no rows while a capture is NULL. */
    static boolean needsValue(PlanNode node, ColumnRef capture) {
        if (node instanceof PlanNode.Filter filter
                && Predicates.rejectsNulls(filter.condition(), column -> column == capture.index())) {
            return true;
        }
        boolean addsNoRows = node instanceof PlanNode.Filter
                || node instanceof PlanNode.Project
                || node instanceof PlanNode.Sort
                || node instanceof PlanNode.Limit
                || node instanceof PlanNode.Window
                || (node instanceof PlanNode.Aggregate aggregate
                        && !aggregate.keys().isEmpty())
                || (node instanceof PlanNode.Join join && !join.kind().keepsUnmatchedBuildRows());
        return addsNoRows && needsValue(node.inputs().get(0), capture);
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
