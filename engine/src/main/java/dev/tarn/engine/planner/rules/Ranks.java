package dev.tarn.engine.planner.rules;

import com.google.common.math.LongMath;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The operations that are written as a numbering of rows. */
public final class Ranks {
    private record Keyed(PlanNode plan, List<SortKey> keys) {}

    private Ranks() {}

    /** The sorted rows that come no later than the one at a position, which counts from 1. Their order is lost. */
    public static PlanNode upToPeersOf(long position, PlanNode input, List<SortKey> keys) {
        return between(0, position, ranked("rank", input, keys, 0));
    }

    /** The rows, each with a number that tells it from the equal ones. */
    public static PlanNode numberedCopies(PlanNode input) {
        List<SortKey> all = Plans.range(0, Plans.width(input)).stream()
                .map(column -> new SortKey(column, false, false))
                .toList();
        return ranked("row_number", input, all, all.size());
    }

    /** The rows, each with a number of its own. */
    static PlanNode numbered(PlanNode input) {
        return ranked("row_number", input, List.of(), 0);
    }

    /** The rows of a LIMIT, chosen by a window, which can be partitioned. */
    static PlanNode limited(PlanNode input, long offset, long count) {
        Keyed keyed = withOrder(input);
        PlanNode kept =
                between(offset, LongMath.saturatedAdd(offset, count), ranked("row_number", keyed.plan, keyed.keys, 0));
        return Plans.project(kept, Plans.columns(input));
    }

    /** The rows with the keys of the ORDER BY that still holds for them, if need be as further columns. */
    private static Keyed withOrder(PlanNode node) {
        if (node instanceof PlanNode.Sort sort) {
            return new Keyed(sort.input(), sort.keys());
        } else if (node instanceof PlanNode.Filter || node instanceof PlanNode.Limit) {
            PlanNode.Unary unary = (PlanNode.Unary) node;
            Keyed below = withOrder(unary.input());
            boolean sorts = node instanceof PlanNode.Limit && !below.keys.isEmpty();
            return new Keyed(
                    unary.withInput(sorts ? new PlanNode.Sort(below.plan, below.keys) : below.plan), below.keys);
        } else if (node instanceof PlanNode.Project project) {
            Keyed below = withOrder(project.input());
            List<Expression> columns = Plans.columns(below.plan);
            List<Expression> outputs = new ArrayList<>(project.expressions());
            List<SortKey> keys = below.keys.stream()
                    .map(key -> new SortKey(
                            Plans.indexOrAdd(outputs, columns.get(key.column())), key.descending(), key.nullsFirst()))
                    .toList();
            return new Keyed(new PlanNode.Project(below.plan, outputs), keys);
        }
        return new Keyed(node, List.of());
    }

    private static PlanNode ranked(String function, PlanNode input, List<SortKey> keys, int partitionKeys) {
        WindowCall call = new WindowCall(
                function,
                List.of(),
                false,
                Optional.empty(),
                false,
                partitionKeys,
                keys.size(),
                Frame.DEFAULT,
                Type.BIGINT);
        return new PlanNode.Window(input, keys, List.of(call), Long.MAX_VALUE);
    }

    private static PlanNode between(long after, long last, PlanNode ranked) {
        List<Expression> columns = Plans.columns(ranked);
        Expression rank = columns.get(columns.size() - 1);
        List<Expression> bounds = List.of(
                new Compare(Comparison.LESS_OR_EQUAL, rank, new Literal(last, Type.BIGINT)),
                new Compare(Comparison.GREATER, rank, new Literal(after, Type.BIGINT)));
        return Plans.project(
                Plans.filter(ranked, bounds.subList(0, after == 0 ? 1 : 2)), columns.subList(0, columns.size() - 1));
    }
}
