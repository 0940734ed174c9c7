package dev.tarn.engine.planner;

import dev.tarn.core.type.Column;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;

/**
 * A query that is ready to run.
 *
 * @param ordered whether it ends in an ORDER BY, which whoever takes its rows must keep
 */
public record PlannedQuery(List<Column> columns, PlanNode plan, boolean ordered) {}
