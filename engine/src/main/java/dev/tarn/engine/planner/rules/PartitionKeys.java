package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.Table;
import java.util.BitSet;

/** Says where a join's keys would prune partitions, which is worth more than the sizes of its sides show. */
final class PartitionKeys {
    /** Up to this many rows, or a few times the other side, are worth holding in memory to prune that side. */
    private static final double SMALL_BUILD = 1e6;

    private static final double TOLERATED_RATIO = 4;

    private PartitionKeys() {}

    /** Whether one side should stream past the other: the one that the other's keys prune, or else the larger. */
    static boolean probesBetter(double rows, boolean prunable, double otherRows, boolean otherPrunable) {
        return weight(rows, prunable && !otherPrunable) > weight(otherRows, otherPrunable && !prunable);
    }

    /** Whether a filter on the column would reach a scan as one on a partition column. */
    static boolean isOne(PlanNode node, int column) {
        if (node instanceof PlanNode.Scan scan) {
            return isOne(scan.table(), scan.columns().get(column));
        } else if (node instanceof PlanNode.Project project) {
            BitSet sources = Expressions.columns(project.expressions().get(column));
            return !sources.isEmpty() && sources.stream().allMatch(source -> isOne(project.input(), source));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return column < aggregate.keys().size()
                    && isOne(aggregate.input(), aggregate.keys().get(column));
        } else if (node instanceof PlanNode.Window window) {
            return window.isPartitionedBy(column) && isOne(window.input(), column);
        } else if (node instanceof PlanNode.Join join) {
            Plans.Origin origin = Plans.origin(join, column);
            return origin != null && isOne(origin.input(), origin.column());
        }
        return !(node instanceof PlanNode.Limit
                        || node instanceof PlanNode.GroupingSets
                        || node instanceof PlanNode.With)
                && node.inputs().stream().anyMatch(input -> column < Plans.width(input) && isOne(input, column));
    }

    static boolean isOne(Table table, int column) {
        int first = table.dataColumns().size();
        return column >= first && column < first + table.partitions().columns().size();
    }

    private static double weight(double rows, boolean prunable) {
        return prunable ? Math.max(rows * TOLERATED_RATIO, SMALL_BUILD) : rows;
    }
}
