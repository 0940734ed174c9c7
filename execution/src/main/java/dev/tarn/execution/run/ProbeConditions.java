package dev.tarn.execution.run;

import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Coalesce;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Says which probe rows a join has a use for, by writing the rows of a small build side into its conditions. That prunes
 * where the domains of single keys cannot: by ranges, by several keys together, and by a subquery under OR or NOT.
 */
final class ProbeConditions {
    private static final int MOST_ROWS = 256;
    private static final int MOST_LISTED_KEYS = 10_000;

    private final PlanNode.Join join;
    private final RowStore build;
    private final int probeWidth;

    ProbeConditions(PlanNode.Join join, RowStore build) {
        this.join = join;
        this.build = build;
        this.probeWidth = join.probe().types().size();
    }

    /** A condition on the probe side, given conditions on the join's output. Those on the probe side alone are left out. */
    Expression given(List<Expression> onOutput) {
        List<Expression> wanted = onOutput.stream()
                .filter(term -> Expressions.columns(term).length() > probeWidth)
                .toList();
        return switch (join.kind()) {
            case INNER -> matchesSomeRow(wanted);
            // Dropping a probe row whose pairs are unwanted would leave its build rows unmatched.
            case RIGHT, SEMI, BUILD_SEMI, BUILD_ANTI, BUILD_MARK -> matchesSomeRow(List.of());
            case LEFT -> wanted.isEmpty() ? Expressions.TRUE : matchesSomeRowOrNone(wanted);
            case ANTI -> canList() ? new Not(isListed()) : Expressions.TRUE;
            case MARK, MARK_IN -> !wanted.isEmpty() && canList() ? marked(wanted) : Expressions.TRUE;
            case FULL -> Expressions.TRUE;
        };
    }

    private Expression matchesSomeRow(List<Expression> wanted) {
        List<Expression> terms = new ArrayList<>(wanted);
        join.condition().ifPresent(terms::add);
        if (build.rowCount() > MOST_ROWS || (terms.isEmpty() && join.keys().size() <= 1)) {
            return Expressions.TRUE;
        }
        for (JoinKey key : join.keys()) {
            ColumnRef probe = probeKey(key);
            Comparison comparison = key.nullsMatch() ? Comparison.IDENTICAL : Comparison.EQUAL;
            terms.add(new Compare(comparison, probe, new ColumnRef(probeWidth + key.build(), probe.type())));
        }
        return Expressions.or(IntStream.range(0, build.rowCount())
                .mapToObj(row -> replace(terms, column -> valueAt(column.index() - probeWidth, row)))
                .toList());
    }

    private Expression matchesSomeRowOrNone(List<Expression> wanted) {
        boolean alwaysMatches = join.keys().isEmpty() && join.condition().isEmpty() && build.rowCount() > 0;
        Expression matched = matchesSomeRow(wanted);
        return alwaysMatches
                ? matched
                : Expressions.or(List.of(matched, replace(wanted, column -> new Literal(null, column.type()))));
    }

    private Expression marked(List<Expression> wanted) {
        Expression mark = isListed();
        return replace(wanted, column -> mark);
    }

    private boolean canList() {
        return join.keys().size() == 1
                && !join.keys().get(0).nullsMatch()
                && join.condition().isEmpty()
                && build.rowCount() <= MOST_LISTED_KEYS;
    }

    /** Whether the only key has a match, which is NULL only where IN would say so. */
    private Expression isListed() {
        if (build.rowCount() == 0) {
            return Expressions.FALSE;
        }
        JoinKey key = join.keys().get(0);
        Expression in = new In(
                probeKey(key),
                IntStream.range(0, build.rowCount())
                        .mapToObj(row -> valueAt(key.build(), row))
                        .toList());
        return join.kind() == JoinKind.MARK_IN ? in : new Coalesce(List.of(in, Expressions.FALSE));
    }

    /** All of the terms, with something else for each column that is not the probe side's. */
    private Expression replace(List<Expression> terms, Function<ColumnRef, Expression> other) {
        return Expressions.rewrite(
                Expressions.and(terms),
                part -> part instanceof ColumnRef column && column.index() >= probeWidth ? other.apply(column) : part);
    }

    private ColumnRef probeKey(JoinKey key) {
        return new ColumnRef(key.probe(), join.probe().types().get(key.probe()));
    }

    private Expression valueAt(int column, int row) {
        FlatVector values = build.column(column);
        return new Literal(values.get(row), values.type());
    }
}
