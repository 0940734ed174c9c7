package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a join its keys, and its sides their roles. */
final class HashJoins {
    private HashJoins() {}

    /** Plans a join that is not an inner one. Only an outer join can change its sides. */
    static PlanNode plan(PlanNode.Join join, Estimates estimates) {
        if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL) {
            return withKeys(join);
        }
        int width = Plans.width(join.probe());
        boolean prunesRight = join.kind() == JoinKind.LEFT
                && Plans.conjuncts(join).stream()
                        .flatMapToInt(conjunct -> Expressions.columns(conjunct).stream())
                        .anyMatch(column -> column >= width && Estimates.isPartitionKey(join.build(), column - width));
        if (!Estimates.probesBetter(estimates.rows(join.build()), prunesRight, estimates.rows(join.probe()), false)) {
            return withKeys(join);
        }
        PlanNode.Project swapped = swapped(join);
        return Plans.project(withKeys((PlanNode.Join) swapped.input()), swapped.expressions());
    }

    /** The same rows and columns, from an outer join with the sides exchanged. */
    static PlanNode.Project swapped(PlanNode.Join join) {
        JoinKind kind = switch (join.kind()) {
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            default -> join.kind();
        };
        List<Expression> columns = Plans.concat(
                Plans.columns(join.probe().types(), Plans.width(join.build())), Plans.columns(join.build()));
        return new PlanNode.Project(
                Plans.join(kind, join.build(), join.probe(), Plans.substitute(Plans.conjuncts(join), columns)),
                columns);
    }

    /** Makes a key of each equality between the sides, and computes it below the join if it is no column. */
    static PlanNode withKeys(PlanNode.Join join) {
        int width = Plans.width(join.probe());
        List<Expression> probe = new ArrayList<>(Plans.columns(join.probe()));
        List<Expression> build = new ArrayList<>(Plans.columns(join.build()));
        List<JoinKey> keys = new ArrayList<>(join.keys());
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : Plans.conjuncts(join)) {
            Compare key = asKey(conjunct, column -> column < width);
            if (key == null) {
                rest.add(conjunct);
            } else {
                keys.add(new JoinKey(
                        Plans.indexOrAdd(probe, key.left()),
                        Plans.indexOrAdd(build, Expressions.remap(key.right(), column -> column - width)),
                        key.comparison() == Comparison.IDENTICAL));
            }
        }
        IntUnaryOperator moved = column -> column < width ? column : column - width + probe.size();
        PlanNode keyed = new PlanNode.Join(
                join.kind(),
                Plans.project(join.probe(), probe),
                Plans.project(join.build(), build),
                keys,
                Plans.condition(rest).map(condition -> Expressions.remap(condition, moved)));
        return Plans.project(
                keyed,
                Plans.columns(join).stream()
                        .map(column -> Expressions.remap(column, moved))
                        .toList());
    }

    /** The conjunct with the probe side on its left, if it is an equality between the sides. */
    static @Nullable Compare asKey(Expression conjunct, IntPredicate isProbe) {
        if (!(conjunct instanceof Compare test) || !isEquality(test)) {
            return null;
        }
        if (isSide(test.left(), isProbe) && isSide(test.right(), isProbe.negate())) {
            return test;
        }
        return isSide(test.right(), isProbe) && isSide(test.left(), isProbe.negate())
                ? new Compare(test.comparison(), test.right(), test.left())
                : null;
    }

    /** The columns that stand alone on a side of an equality. */
    static IntStream equatedColumns(Expression conjunct) {
        return conjunct instanceof Compare test && isEquality(test)
                ? IntStream.of(Predicates.columnOf(test.left()), Predicates.columnOf(test.right()))
                        .filter(column -> column >= 0)
                : IntStream.empty();
    }

    private static boolean isEquality(Compare test) {
        return test.comparison() == Comparison.EQUAL || test.comparison() == Comparison.IDENTICAL;
    }

    private static boolean isSide(Expression expression, IntPredicate side) {
        return Predicates.isOn(expression, side) && !Expressions.isConstant(expression);
    }
}
