package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expressions;

/** The share of rows that a condition passes, judged by its shape alone. */
final class Selectivities {
    private static final double EQUALITY = 0.05;
    private static final double OTHER_CONDITION = 0.4;

    private Selectivities() {}

    static double of(Expression condition) {
        if (condition instanceof And and) {
            return and.terms().stream().mapToDouble(Selectivities::of).reduce(1, (a, b) -> a * b);
        } else if (condition instanceof Or or) {
            return Math.min(or.terms().stream().mapToDouble(Selectivities::of).sum(), 1);
        } else if (condition instanceof Not not) {
            return Math.max(1 - of(not.value()), OTHER_CONDITION);
        } else if (condition instanceof In in) {
            return Math.min(in.candidates().size() * EQUALITY, OTHER_CONDITION);
        } else if (condition instanceof Compare test && test.comparison() == Comparison.EQUAL) {
            return EQUALITY;
        } else if (condition instanceof Compare test && test.comparison() == Comparison.NOT_EQUAL) {
            return 1 - EQUALITY;
        }
        return condition.equals(Expressions.TRUE) ? 1 : OTHER_CONDITION;
    }
}
