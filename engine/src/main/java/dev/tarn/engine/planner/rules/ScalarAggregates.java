package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Makes the aggregations without keys that read the same rows into copies of one, which has all their calls and which
 * {@link SharedPlans} then computes once. Scalar subqueries often come so.
 */
final class ScalarAggregates {
    private final Map<PlanNode, List<PlanNode.Aggregate>> byRows;

    private ScalarAggregates(Map<PlanNode, List<PlanNode.Aggregate>> byRows) {
        this.byRows = byRows;
    }

    static PlanNode merge(PlanNode root) {
        List<PlanNode.Aggregate> scalars = Plans.all(root, PlanNode.Aggregate.class).stream()
                .filter(ScalarAggregates::canMerge)
                .distinct()
                .toList();
        if (scalars.size() < 2) {
            return root;
        }
        return new ScalarAggregates(scalars.stream().collect(Collectors.groupingBy(ScalarAggregates::rowsOf)))
                .rewrite(root);
    }

    private PlanNode rewrite(PlanNode node) {
        if (!(node instanceof PlanNode.Aggregate own && canMerge(own))) {
            return Plans.mapInputs(node, this::rewrite);
        }
        List<Expression> inputs = new ArrayList<>();
        List<AggregateCall> calls = new ArrayList<>();
        int first = 0;
        for (PlanNode.Aggregate other : Objects.requireNonNull(byRows.get(rowsOf(own)))) {
            first = other.equals(own) ? calls.size() : first;
            List<Expression> values = other.input() instanceof PlanNode.Project project
                    ? project.expressions()
                    : Plans.columns(other.input());
            other.calls()
                    .forEach(call -> calls.add(call.remap(column -> Plans.indexOrAdd(inputs, values.get(column)))));
        }
        PlanNode all = new PlanNode.Aggregate(Plans.project(rewrite(rowsOf(own)), inputs), List.of(), calls);
        return Plans.project(all, Plans.columns(own.types(), first));
    }

    private static boolean canMerge(PlanNode.Aggregate node) {
        return node.keys().isEmpty()
                && node.calls().stream().noneMatch(call -> call.function().equals(Decorrelator.SINGLE_VALUE))
                && Plans.expressions(node.input()).stream().allMatch(Expressions::isDeterministic);
    }

    private static PlanNode rowsOf(PlanNode.Aggregate node) {
        return node.input() instanceof PlanNode.Project project ? project.input() : node.input();
    }
}
