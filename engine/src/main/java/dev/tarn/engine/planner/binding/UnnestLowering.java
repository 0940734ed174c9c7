package dev.tarn.engine.planner.binding;

import dev.tarn.core.TarnException;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Lowers the join that {@link Unnests} made of an UNNEST. */
final class UnnestLowering {
    private UnnestLowering() {}

    static boolean isUnnest(LogicalJoin join) {
        return join.getCondition() instanceof RexCall on
                && !on.getOperands().isEmpty()
                && on.getOperands().get(0) instanceof RexCall call
                && call.getOperator() instanceof UnnestCall;
    }

    static PlanNode lower(LogicalJoin join, PlanNode left) {
        RexCall on = (RexCall) join.getCondition();
        RexCall call = (RexCall) on.getOperands().get(0);
        RexNode condition = on.clone(on.getType(), Util.skip(on.getOperands()));
        JoinRelType type = join.getJoinType();
        if (RelOptUtil.InputFinder.bits(call).isEmpty() && !left.types().isEmpty()) {
            // It is a relation of its own, which can be hashed and can prune.
            PlanNode right = unnest(new PlanNode.Values(List.of(), List.of(List.of())), call, false);
            return JoinLowering.lower(
                    join.copy(join.getTraitSet(), condition, join.getLeft(), join.getRight(), type, false),
                    left,
                    right);
        }
        PlanNode unnested = unnest(left, call, type == JoinRelType.LEFT);
        if (type == JoinRelType.INNER) {
            return ScalarLowering.filter(unnested, condition);
        }
        if (type != JoinRelType.LEFT
                || !new ScalarLowering(unnested).lower(condition).expression().equals(Expressions.TRUE)) {
            throw TarnException.notSupported(
                    "this outer join with an UNNEST of the other side. Write LEFT JOIN UNNEST(filter(...)) ON true");
        }
        return unnested;
    }

    private static PlanNode unnest(PlanNode input, RexCall call, boolean outer) {
        ScalarLowering scalars = new ScalarLowering(input);
        List<Expression> columns = new ArrayList<>(Plans.columns(input));
        List<Integer> containers = call.getOperands().stream()
                .map(scalars::lower)
                .map(operand -> Plans.indexOrAdd(columns, operand.as(Unnests.containerType(operand.type()))))
                .toList();
        PlanNode.Unnest node = new PlanNode.Unnest(Plans.project(scalars.input(), columns), containers, outer);
        List<Expression> outputs = new ArrayList<>(Plans.columns(input));
        outputs.addAll(((UnnestCall) call.getOperator()).outputs(node.containers(), columns.size()));
        return Plans.project(node, outputs);
    }
}
