package dev.tarn.engine.planner.rules;

import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.Table;
import dev.tarn.execution.scan.RowEstimates;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** Rough sizes of plans, from the sizes of files and the shapes of conditions. They choose among right plans only. */
final class Estimates {
    private static final double EQUALITY = 0.05;
    private static final double OTHER_CONDITION = 0.4;
    private static final double ROWS_PER_GROUP = 10;
    private static final double UNKNOWN_ROWS = 1000;

    /** Up to this many rows, or a few times the other side, are worth holding in memory to prune that side. */
    private static final double SMALL_BUILD = 1e6;

    private static final double TOLERATED_RATIO = 4;

    private final QueryContext context;
    private final IdentityHashMap<PlanNode.Scan, Double> scans = new IdentityHashMap<>();

    Estimates(QueryContext context) {
        this.context = context;
    }

    /** Whether one side should stream past the other: the one that the other's keys prune, or else the larger. */
    static boolean probesBetter(double rows, boolean prunable, double otherRows, boolean otherPrunable) {
        return weight(rows, prunable && !otherPrunable) > weight(otherRows, otherPrunable && !prunable);
    }

    /** Whether a filter on the column would reach a scan as one on a partition column. */
    static boolean isPartitionKey(PlanNode node, int column) {
        if (node instanceof PlanNode.Scan scan) {
            return isPartitionColumn(scan.table(), scan.columns().get(column));
        } else if (node instanceof PlanNode.Project project) {
            BitSet sources = Expressions.columns(project.expressions().get(column));
            return !sources.isEmpty() && sources.stream().allMatch(source -> isPartitionKey(project.input(), source));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return column < aggregate.keys().size()
                    && isPartitionKey(aggregate.input(), aggregate.keys().get(column));
        } else if (node instanceof PlanNode.Window window) {
            return window.isPartitionedBy(column) && isPartitionKey(window.input(), column);
        } else if (node instanceof PlanNode.Join join) {
            return column < Plans.width(join.probe()) && isPartitionKey(join.probe(), column);
        }
        return !(node instanceof PlanNode.Limit)
                && node.inputs().stream().anyMatch(input -> isPartitionKey(input, column));
    }

    double rows(PlanNode node) {
        return Math.max(size(node, true), 1);
    }

    double unfilteredRows(PlanNode node) {
        return Math.max(size(node, false), 1);
    }

    private double size(PlanNode node, boolean filtered) {
        if (node instanceof PlanNode.Scan scan) {
            List<Expression> onData = scan.filters().stream()
                    .filter(filter -> !Predicates.isOn(filter, column -> isPartitionColumn(scan.table(), column)))
                    .toList();
            return scans.computeIfAbsent(scan, unseen -> RowEstimates.of(unseen, context))
                    * (filtered ? selectivity(Expressions.and(onData)) : 1);
        } else if (node instanceof PlanNode.Values values) {
            return values.rows().size();
        } else if (node instanceof PlanNode.Series series) {
            return size(series);
        } else if (node instanceof PlanNode.Filter filter) {
            return size(filter.input(), filtered) * (filtered ? selectivity(filter.condition()) : 1);
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? 1 : size(aggregate.input(), filtered) / ROWS_PER_GROUP;
        } else if (node instanceof PlanNode.Limit limit) {
            return Math.min(size(limit.input(), filtered), (double) limit.count());
        } else if (node instanceof PlanNode.Join join) {
            return size(join, filtered);
        }
        return node.inputs().stream()
                .mapToDouble(input -> size(input, filtered))
                .sum();
    }

    private double size(PlanNode.Join join, boolean filtered) {
        double probe = size(join.probe(), filtered);
        return switch (join.kind()) {
            case MARK, MARK_IN -> probe;
            case SEMI, ANTI -> probe * (filtered ? OTHER_CONDITION : 1);
            case INNER, LEFT, RIGHT, FULL -> {
                double build = size(join.build(), filtered);
                yield join.keys().isEmpty() ? probe * build : Math.max(probe, build);
            }
        };
    }

    private static double size(PlanNode.Series series) {
        if (series.start() instanceof Literal start
                && start.value() instanceof Long from
                && series.stop() instanceof Literal stop
                && stop.value() instanceof Long to) {
            return Math.abs(to.doubleValue() - from.doubleValue());
        }
        return UNKNOWN_ROWS;
    }

    private static double selectivity(Expression condition) {
        if (condition instanceof And and) {
            return and.terms().stream().mapToDouble(Estimates::selectivity).reduce(1, (a, b) -> a * b);
        } else if (condition instanceof Or or) {
            return Math.min(
                    or.terms().stream().mapToDouble(Estimates::selectivity).sum(), 1);
        } else if (condition instanceof Not not) {
            return Math.max(1 - selectivity(not.value()), OTHER_CONDITION);
        } else if (condition instanceof In in) {
            return Math.min(in.candidates().size() * EQUALITY, OTHER_CONDITION);
        } else if (condition instanceof Compare test && test.comparison() == Comparison.EQUAL) {
            return EQUALITY;
        }
        return condition.equals(Expressions.TRUE) ? 1 : OTHER_CONDITION;
    }

    private static double weight(double rows, boolean prunable) {
        return prunable ? Math.max(rows * TOLERATED_RATIO, SMALL_BUILD) : rows;
    }

    private static boolean isPartitionColumn(Table table, int column) {
        int first = table.dataColumns().size();
        return column >= first && column < first + table.partitions().columns().size();
    }
}
