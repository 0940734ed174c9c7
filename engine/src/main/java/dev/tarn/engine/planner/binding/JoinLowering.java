package dev.tarn.engine.planner.binding;

import dev.tarn.core.TarnException;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers a join, in the written order and with all of its conditions. */
final class JoinLowering {
    private JoinLowering() {}

    static PlanNode lower(LogicalJoin join, PlanNode left, PlanNode right) {
        return join.getJoinType() == JoinRelType.INNER
                ? ScalarLowering.filter(Plans.join(JoinKind.INNER, left, right, List.of()), join.getCondition())
                : outer(JoinKind.valueOf(join.getJoinType().name()), left, right, join.getCondition());
    }

    /** The condition cannot be a filter above the join, so each of its subqueries becomes a column of one side. */
    private static PlanNode outer(JoinKind kind, PlanNode left, PlanNode right, RexNode on) {
        int width = left.types().size();
        List<RexNode> ofLeft = new ArrayList<>();
        List<RexNode> ofRight = new ArrayList<>();
        ScalarLowering.subqueriesIn(on).forEach(subquery -> {
            ImmutableBitSet columns = RelOptUtil.InputFinder.bits(subquery);
            if (columns.length() > width && columns.nextSetBit(0) < width) {
                throw TarnException.notSupported(
                        "a subquery in the ON clause of an outer join that uses both of its sides");
            }
            (columns.length() > width ? ofRight : ofLeft).add(subquery);
        });
        PlanNode wideLeft = withColumns(left, ofLeft);
        PlanNode wideRight = withColumns(right, RexUtil.shift(ofRight, -width));
        int rightStart = width + ofLeft.size();
        int rightEnd = rightStart + right.types().size();
        RexNode moved = on.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (!(call.getOperator() instanceof ConvertedSubquery)) {
                    return super.visitCall(call);
                }
                return new RexInputRef(
                        ofLeft.contains(call) ? width + ofLeft.indexOf(call) : rightEnd + ofRight.indexOf(call),
                        call.getType());
            }

            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < width
                        ? column
                        : new RexInputRef(column.getIndex() + ofLeft.size(), column.getType());
            }
        });
        PlanNode product = Plans.join(JoinKind.INNER, wideLeft, wideRight, List.of());
        Expression condition = Logic.condition(new ScalarLowering(product).lower(moved));
        List<Expression> written = new ArrayList<>(Plans.columns(product).subList(0, rightEnd));
        written.subList(width, rightStart).clear();
        return Plans.project(Plans.join(kind, wideLeft, wideRight, Expressions.conjuncts(condition)), written);
    }

    private static PlanNode withColumns(PlanNode side, List<RexNode> subqueries) {
        ScalarLowering scalars = new ScalarLowering(side);
        List<Expression> columns = new ArrayList<>(Plans.columns(side));
        subqueries.forEach(subquery -> columns.add(scalars.lower(subquery).expression()));
        return Plans.project(scalars.input(), columns);
    }
}
