package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.rules.Repeats;
import dev.tarn.engine.planner.rules.Subqueries;
import dev.tarn.engine.planner.rules.Subquery;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** Lowers a join, in the written order and with all of its conditions. */
final class JoinLowering {
    private JoinLowering() {}

    static PlanNode lower(LogicalJoin join, PlanNode left, PlanNode right) {
        JoinKind kind = JoinKind.valueOf(join.getJoinType().name());
        RexNode on = join.getCondition();
        if (on instanceof RexCall call && call.getOperator().equals(LateralScope.JOIN)) {
            return lateral(kind, left, right, call);
        }
        if (kind == JoinKind.INNER) {
            return inner(left, right, on);
        }
        int width = left.types().size();
        if (ScalarLowering.subqueriesIn(on).stream()
                .map(RelOptUtil.InputFinder::bits)
                .anyMatch(columns -> columns.length() > width && columns.nextSetBit(0) < width)) {
            PlanNode leftRows = Repeats.pinned(left);
            PlanNode rightRows = Repeats.pinned(right);
            return withUnmatched(kind, inner(leftRows, rightRows, on), leftRows, rightRows, on);
        }
        return outer(kind, left, right, on);
    }

    private static PlanNode inner(PlanNode left, PlanNode right, RexNode on) {
        return ScalarLowering.filter(Plans.join(JoinKind.INNER, left, right, List.of()), on);
    }

    private static PlanNode lateral(JoinKind kind, PlanNode left, PlanNode right, RexCall call) {
        if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY, "The LATERAL side of a RIGHT or FULL join cannot name the other side");
        }
        RexNode on = call.getOperands().get(0);
        ScalarLowering scalars = new ScalarLowering(left);
        List<Expression> captures = Util.skip(call.getOperands()).stream()
                .map(capture -> scalars.lower(capture).expression())
                .toList();
        Subquery subquery = new Subquery(right, captures, Optional.empty());
        if (kind == JoinKind.INNER) {
            return ScalarLowering.filter(new Subqueries(left).joinEach(subquery), on);
        }
        if (ScalarLowering.subqueriesIn(on).isEmpty()) {
            return new Subqueries(left).leftJoinEach(subquery, condition(left, right, on));
        }
        PlanNode rows = Repeats.pinned(left);
        return withUnmatched(
                kind, ScalarLowering.filter(new Subqueries(rows).joinEach(subquery), on), rows, right, call);
    }

    /**
     * An outer join from the pairs of the inner one. Rows that agree on the columns which the condition names have the
     * same matches, so a row is unmatched if no pair has its values there.
     */
    private static PlanNode withUnmatched(JoinKind kind, PlanNode inner, PlanNode left, PlanNode right, RexNode on) {
        PlanNode pairs = Repeats.pinned(inner);
        ImmutableBitSet named = RelOptUtil.InputFinder.bits(on);
        List<PlanNode> parts = new ArrayList<>(List.of(pairs));
        if (kind != JoinKind.RIGHT) {
            parts.add(unmatched(left, 0, pairs, named));
        }
        if (kind != JoinKind.LEFT) {
            parts.add(unmatched(right, left.types().size(), pairs, named));
        }
        return Plans.unionAll(parts);
    }

    /** @param first where the side's columns start in a pair */
    private static PlanNode unmatched(PlanNode side, int first, PlanNode pairs, ImmutableBitSet named) {
        List<Expression> own = Plans.columns(side);
        List<Expression> padded = new ArrayList<>();
        List<Expression> same = new ArrayList<>();
        for (Type type : pairs.types()) {
            int column = padded.size();
            boolean isOwn = column >= first && column < first + own.size();
            padded.add(isOwn ? own.get(column - first) : new Literal(null, type));
            if (isOwn && named.get(column)) {
                same.add(new Compare(
                        Comparison.IDENTICAL, own.get(column - first), new ColumnRef(own.size() + column, type)));
            }
        }
        return Plans.project(Plans.join(JoinKind.ANTI, side, pairs, same), padded);
    }

    private static List<Expression> condition(PlanNode left, PlanNode right, RexNode on) {
        PlanNode product = Plans.join(JoinKind.INNER, left, right, List.of());
        return Expressions.conjuncts(Logic.condition(new ScalarLowering(product).lower(on)));
    }

    /** The condition cannot be a filter above the join, so each of its subqueries becomes a column of one side. */
    private static PlanNode outer(JoinKind kind, PlanNode left, PlanNode right, RexNode on) {
        int width = left.types().size();
        List<RexNode> ofLeft = new ArrayList<>();
        List<RexNode> ofRight = new ArrayList<>();
        ScalarLowering.subqueriesIn(on).forEach(subquery -> {
            (RelOptUtil.InputFinder.bits(subquery).length() > width ? ofRight : ofLeft).add(subquery);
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
        List<Expression> written = new ArrayList<>(
                Plans.columns(Plans.join(kind, wideLeft, wideRight, List.of())).subList(0, rightEnd));
        written.subList(width, rightStart).clear();
        return Plans.project(Plans.join(kind, wideLeft, wideRight, condition(wideLeft, wideRight, moved)), written);
    }

    private static PlanNode withColumns(PlanNode side, List<RexNode> subqueries) {
        ScalarLowering scalars = new ScalarLowering(side);
        List<Expression> columns = new ArrayList<>(Plans.columns(side));
        subqueries.forEach(subquery -> columns.add(scalars.lower(subquery).expression()));
        return Plans.project(scalars.input(), columns);
    }
}
