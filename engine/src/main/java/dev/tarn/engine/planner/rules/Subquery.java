package dev.tarn.engine.planner.rules;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/**
 * A query inside an expression.
 *
 * @param plan may name {@link Subqueries#capture captures} beside its own columns
 * @param captures the value of each capture, over the columns of the enclosing query
 * @param test for IN and ANY, the comparison with a row of the plan
 */
public record Subquery(PlanNode plan, List<Expression> captures, Optional<Expression> test) {
    /** Each level of correlation repeats the rows around it, so nested ones multiply the plan. */
    private static final int MAX_CORRELATED_NODES = 5000;

    public Subquery {
        if (Captures.occurIn(plan) && Plans.all(plan, PlanNode.class).size() > MAX_CORRELATED_NODES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Too many correlated subqueries stand inside one another. Write the inner ones as joins");
        }
    }
}
