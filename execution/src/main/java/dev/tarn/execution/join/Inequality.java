package dev.tarn.execution.join;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A term of a join's condition that bounds a column of the build side by a value of the probe side.
 *
 * @param fromBelow whether the column must be at least the value, and not at most
 */
record Inequality(int buildColumn, Expression probeValue, boolean fromBelow) {
    static List<Inequality> allOf(PlanNode.Join join) {
        int probeWidth = join.probe().types().size();
        List<Inequality> found = new ArrayList<>();
        for (Expression term : join.condition().map(Expressions::conjuncts).orElse(List.of())) {
            if (term instanceof Compare compare) {
                switch (compare.comparison()) {
                    case LESS, LESS_OR_EQUAL -> addOrdered(compare.left(), compare.right(), probeWidth, found);
                    case GREATER, GREATER_OR_EQUAL -> addOrdered(compare.right(), compare.left(), probeWidth, found);
                    default -> {}
                }
            }
        }
        return found;
    }

    private static void addOrdered(Expression lesser, Expression greater, int probeWidth, List<Inequality> found) {
        of(greater, lesser, true, probeWidth).ifPresent(found::add);
        of(lesser, greater, false, probeWidth).ifPresent(found::add);
    }

    private static Optional<Inequality> of(Expression bounded, Expression value, boolean fromBelow, int probeWidth) {
        return bounded instanceof ColumnRef column
                        && column.index() >= probeWidth
                        && !column.type().isNested()
                        && Expressions.columns(value).length() <= probeWidth
                        && Expressions.isDeterministic(value)
                ? Optional.of(new Inequality(column.index() - probeWidth, value, fromBelow))
                : Optional.empty();
    }
}
