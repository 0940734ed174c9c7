package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives a join its keys, and its sides their roles. */
final class HashJoins {
    private HashJoins() {}

    /** Plans a join that {@link InnerJoins} does not. The side whose rows it keeps is built if it is the smaller. */
    static PlanNode plan(PlanNode.Join join, Estimates estimates) {
        int width = Plans.width(join.probe());
        boolean isOuter = join.kind().givesPairs();
        boolean isKeyed =
                Plans.conjuncts(join).stream().anyMatch(conjunct -> asKey(conjunct, column -> column < width) != null);
        if (!isOuter && !(join.kind() == JoinKind.MARK && isKeyed)) {
            return withKeys(join);
        }
        BitSet named = Expressions.columns(Expressions.and(Plans.conjuncts(join)));
        boolean prunesLeft =
                !isOuter && named.get(0, width).stream().anyMatch(column -> PartitionKeys.isOne(join.probe(), column));
        boolean prunesRight = join.kind() != JoinKind.FULL
                && named.stream()
                        .anyMatch(column -> column >= width && PartitionKeys.isOne(join.build(), column - width));
        if (!PartitionKeys.probesBetter(
                estimates.rows(join.build()), prunesRight, estimates.rows(join.probe()), prunesLeft)) {
            return withKeys(join);
        }
        PlanNode.Project swapped = swapped(join);
        PlanNode keyed = withKeys((PlanNode.Join) swapped.input());
        return isOuter ? Plans.project(keyed, swapped.expressions()) : keyed;
    }

    /** The kind that gives the same rows when the sides are exchanged. */
    static JoinKind mirrored(JoinKind kind) {
        return switch (kind) {
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            case SEMI -> JoinKind.BUILD_SEMI;
            case ANTI -> JoinKind.BUILD_ANTI;
            case MARK -> JoinKind.BUILD_MARK;
            default -> kind;
        };
    }

    /** The join with its sides exchanged, under the projection that puts an outer join's columns back in their order. */
    static PlanNode.Project swapped(PlanNode.Join join) {
        List<Expression> columns = Plans.concat(
                Plans.columns(join.probe().types(), Plans.width(join.build())), Plans.columns(join.build()));
        return new PlanNode.Project(
                Plans.join(
                        mirrored(join.kind()),
                        join.build(),
                        join.probe(),
                        Plans.substitute(Plans.conjuncts(join), columns)),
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
                        Plans.indexOrAdd(probe, guarded(key.left(), rest, column -> column < width)),
                        Plans.indexOrAdd(
                                build,
                                Expressions.remap(
                                        guarded(key.right(), rest, column -> column >= width),
                                        column -> column - width)),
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
        // The computed keys follow each side's own columns.
        List<Expression> outputs = new ArrayList<>(Plans.columns(keyed));
        if (join.kind().givesPairs() || join.kind().givesBuildRows()) {
            int first = join.kind().givesBuildRows() ? 0 : probe.size();
            outputs.subList(first + Plans.width(join.build()), first + build.size())
                    .clear();
        }
        if (!join.kind().givesBuildRows()) {
            outputs.subList(width, probe.size()).clear();
        }
        return Plans.project(keyed, outputs);
    }

    /** A key that can fail is computed only for the rows that pass the earlier conjuncts on its side. */
    private static Expression guarded(Expression key, List<Expression> earlier, IntPredicate side) {
        List<Expression> guards = earlier.stream()
                .filter(conjunct -> Predicates.isOn(conjunct, side))
                .toList();
        return guards.isEmpty() || Predicates.cannotFail(key)
                ? key
                : new Case(List.of(new When(Expressions.and(guards), key)), new Literal(null, key.type()));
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

    static boolean isEquality(Compare test) {
        return test.comparison() == Comparison.EQUAL || test.comparison() == Comparison.IDENTICAL;
    }

    private static boolean isSide(Expression expression, IntPredicate side) {
        return Predicates.isOn(expression, side) && !Expressions.isConstant(expression);
    }
}
