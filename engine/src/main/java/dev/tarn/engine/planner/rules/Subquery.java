package dev.tarn.engine.planner.rules;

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
public record Subquery(PlanNode plan, List<Expression> captures, Optional<Expression> test) {}
