package dev.tarn.engine.planner.rules;

import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Joins subqueries to the rows of the query around them. The columns that those rows have never move. */
public final class Subqueries {
    private PlanNode plan;

    /** The rows before any subquery was joined to them. */
    private PlanNode rows;

    /**
     * A subquery with its captures pulled out of it.
     *
     * @param plan names no capture
     * @param outputs the subquery's columns, over the plan and the captures
     * @param conjuncts what makes a row of the plan one of the subquery
     */
    private record Opened(PlanNode plan, List<Expression> outputs, List<Expression> conjuncts) {}

    public Subqueries(PlanNode input) {
        this.plan = input;
        this.rows = input;
    }

    /** How a subquery names a value of the enclosing query: as a column with a negative index. */
    public static ColumnRef capture(int index, Type type) {
        return new ColumnRef(~index, type);
    }

    public PlanNode plan() {
        return plan;
    }

    /** Keeps the rows that meet a condition. */
    @SuppressWarnings("ReferenceEquality")
    public void keep(Expression condition) {
        boolean nothingJoined = plan == rows;
        plan = Plans.filter(plan, Expressions.conjuncts(condition));
        rows = nothingJoined ? plan : rows;
    }

    /** Keeps the rows for which the subquery has a row that passes its test, or else those for which it has none. */
    public void keepWhere(Subquery subquery, boolean matched) {
        plan = exists(matched ? JoinKind.SEMI : JoinKind.ANTI, settled(subquery), subquery.test());
    }

    /** The result of EXISTS, IN or ANY. */
    public Expression mark(Subquery written) {
        Subquery subquery = settled(written);
        if (subquery.test().isEmpty()) {
            return markWith(exists(JoinKind.MARK, subquery, Optional.empty()));
        }
        Expression test = subquery.test().get();
        if (test instanceof Compare equality && equality.comparison() == Comparison.EQUAL) {
            Opened opened = open(subquery.plan(), subquery);
            Expression candidate = Plans.substitute(equality.right(), opened.outputs());
            if (!Captures.occurIn(candidate)) {
                return markIn(equality.left(), candidate, opened, subquery);
            }
        }
        Expression passes = markWith(exists(JoinKind.MARK, subquery, Optional.of(test)));
        Expression isUnknown = markWith(exists(JoinKind.MARK, subquery, Optional.of(new IsNull(test))));
        return new Case(
                List.of(new When(passes, Expressions.TRUE), new When(isUnknown, new Literal(null, Type.BOOLEAN))),
                Expressions.FALSE);
    }

    /** The one value of a scalar subquery, or NULL if it has no row. */
    public Expression value(Subquery written) {
        Subquery subquery = settled(written);
        PlanNode below = subquery.plan();
        Expression value = Plans.columns(below).get(0);
        while (below instanceof PlanNode.Project project && !Repeats.draws(project)) {
            value = Plans.substitute(value, project.expressions());
            below = project.input();
        }
        if (below instanceof PlanNode.Aggregate aggregate && aggregate.keys().isEmpty()) {
            return valueOf(value, aggregate, subquery);
        }
        AggregateCall only =
                new AggregateCall(Decorrelator.SINGLE_VALUE, List.of(0), false, OptionalInt.empty(), value.type());
        return valueOf(
                new ColumnRef(0, value.type()),
                new PlanNode.Aggregate(subquery.plan(), List.of(), List.of(only)),
                subquery);
    }

    /** Each row with each row of its LATERAL subquery. */
    public PlanNode joinEach(Subquery written) {
        List<Expression> own = Plans.columns(plan);
        Subquery subquery = settled(written);
        Opened opened = open(subquery.plan(), subquery);
        int width = Plans.width(plan);
        return Plans.project(
                Plans.join(JoinKind.INNER, plan, opened.plan(), joined(opened.conjuncts(), width, subquery)),
                Plans.concat(own, joined(opened.outputs(), width, subquery)));
    }

    /** The same for a LEFT join, whose conjuncts are over the rows' columns and then the subquery's. */
    public PlanNode leftJoinEach(Subquery written, List<Expression> on) {
        List<Expression> own = Plans.columns(plan);
        Subquery subquery = settled(written);
        Decorrelator decorrelator = decorrelator(subquery.plan(), subquery);
        int width = Plans.width(plan);
        List<Expression> pair = Plans.concat(own, Plans.columns(subquery.plan().types(), width));
        List<Expression> sameCaptures = decorrelator.matchCaptures(subquery.plan(), Plans.width(subquery.plan()));
        List<Expression> conjuncts = Plans.concat(joined(sameCaptures, width, subquery), Plans.substitute(on, pair));
        return Plans.project(Plans.join(JoinKind.LEFT, plan, decorrelator.rewrite(subquery.plan()), conjuncts), pair);
    }

    /**
     * Has random numbers drawn as often as they were written. A random capture becomes a column, which is not drawn
     * anew for each row that it meets. A subquery that draws for each row also captures the row's number, so that rows
     * with equal captures do not share its result.
     */
    private Subquery settled(Subquery subquery) {
        List<Expression> captures = new ArrayList<>();
        for (Expression capture : subquery.captures()) {
            captures.add(Expressions.isDeterministic(capture) ? capture : added(withColumn(plan, capture)));
        }
        PlanNode query = subquery.plan();
        if (drawsForEachRow(query)) {
            query = new PlanNode.Filter(query, new Not(new IsNull(capture(captures.size(), Type.BIGINT))));
            captures.add(added(Ranks.numbered(plan)));
        }
        return new Subquery(query, captures, subquery.test());
    }

    /** Goes on with rows that have one more column, and returns that. */
    private Expression added(PlanNode wider) {
        plan = wider;
        rows = wider;
        return Plans.columns(wider).get(Plans.width(wider) - 1);
    }

    private static boolean drawsForEachRow(PlanNode query) {
        return Plans.all(query, PlanNode.class).stream()
                .anyMatch(node -> Repeats.draws(node) && Captures.occurIn(node));
    }

    private Expression valueOf(Expression value, PlanNode.Aggregate aggregate, Subquery subquery) {
        int width = Plans.width(plan);
        if (!Captures.occurIn(aggregate)) {
            plan = Plans.join(JoinKind.INNER, plan, aggregate, List.of());
            return joined(value, width, subquery);
        }
        Decorrelator decorrelator = decorrelator(aggregate, subquery);
        List<Expression> sameCaptures = decorrelator.matchCaptures(aggregate.input(), 0);
        plan = Plans.join(JoinKind.LEFT, plan, decorrelator.groups(aggregate), joined(sameCaptures, width, subquery));
        List<Expression> results = Decorrelator.resultsOrEmpty(aggregate, sameCaptures.size());
        return joined(Plans.substitute(value, results), width, subquery);
    }

    private Expression markIn(Expression value, Expression candidate, Opened opened, Subquery subquery) {
        int width = Plans.width(plan);
        PlanNode probe = withColumn(plan, joined(value, width, subquery));
        JoinKey key = new JoinKey(width, Plans.width(opened.plan()), false);
        return markWith(new PlanNode.Join(
                JoinKind.MARK_IN,
                probe,
                withColumn(opened.plan(), candidate),
                List.of(key),
                Plans.condition(joined(opened.conjuncts(), width + 1, subquery))));
    }

    private Expression markWith(PlanNode.Join join) {
        plan = join;
        return new ColumnRef(Plans.width(join) - 1, Type.BOOLEAN);
    }

    private PlanNode.Join exists(JoinKind kind, Subquery subquery, Optional<Expression> test) {
        PlanNode query = subquery.plan();
        if (test.isEmpty() && query instanceof PlanNode.Limit limit && limit.offset() == 0 && limit.count() > 0) {
            query = limit.input();
        }
        Opened opened = open(Plans.filter(query, test.stream().toList()), subquery);
        PlanNode build = opened.conjuncts().isEmpty() ? new PlanNode.Limit(opened.plan(), 0, 1) : opened.plan();
        return Plans.join(kind, plan, build, joined(opened.conjuncts(), Plans.width(plan), subquery));
    }

    /** Captures in the filters at the top become the join's condition, which needs no second pass over the rows. */
    private Opened open(PlanNode node, Subquery subquery) {
        if (!Captures.occurIn(node)) {
            return new Opened(node, Plans.columns(node), List.of());
        }
        if (drawsForEachRow(node)) {
            return decorrelated(node, subquery);
        }
        if (node instanceof PlanNode.Sort sort) {
            return open(sort.input(), subquery);
        }
        if (node instanceof PlanNode.Project project) {
            Opened below = open(project.input(), subquery);
            return new Opened(
                    below.plan(), Plans.substitute(project.expressions(), below.outputs()), below.conjuncts());
        }
        if (node instanceof PlanNode.Filter filter) {
            Opened below = open(filter.input(), subquery);
            List<Expression> inside = new ArrayList<>();
            List<Expression> outside = new ArrayList<>(below.conjuncts());
            for (Expression conjunct : Plans.substitute(Expressions.conjuncts(filter.condition()), below.outputs())) {
                (Captures.occurIn(conjunct) ? outside : inside).add(conjunct);
            }
            return new Opened(Plans.filter(below.plan(), inside), below.outputs(), outside);
        }
        return decorrelated(node, subquery);
    }

    private Opened decorrelated(PlanNode node, Subquery subquery) {
        Decorrelator decorrelator = decorrelator(node, subquery);
        return new Opened(
                decorrelator.rewrite(node), Plans.columns(node), decorrelator.matchCaptures(node, Plans.width(node)));
    }

    /** Its domain is a second use of the rows, which must be the same rows. */
    private Decorrelator decorrelator(PlanNode node, Subquery subquery) {
        if (!Repeats.isRepeatable(rows)) {
            plan = Repeats.pinned(plan);
            rows = plan;
        }
        return new Decorrelator(node, rows, subquery.captures());
    }

    /** An expression of the subquery as the join sees it, with the subquery's columns after those of the rows. */
    private static Expression joined(Expression expression, int width, Subquery subquery) {
        return Expressions.rewrite(expression, part -> {
            if (part instanceof ColumnRef column) {
                return column.index() < 0
                        ? subquery.captures().get(~column.index())
                        : new ColumnRef(width + column.index(), column.type());
            }
            return part;
        });
    }

    private static List<Expression> joined(List<Expression> expressions, int width, Subquery subquery) {
        return expressions.stream()
                .map(expression -> joined(expression, width, subquery))
                .toList();
    }

    private static PlanNode withColumn(PlanNode node, Expression column) {
        return new PlanNode.Project(node, Plans.concat(Plans.columns(node), List.of(column)));
    }
}
