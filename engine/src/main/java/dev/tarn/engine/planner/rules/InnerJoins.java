package dev.tarn.engine.planner.rules;

import dev.tarn.engine.planner.rules.JoinGraph.Relation;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * Plans a tree of inner, semi and anti joins as a whole, whatever order it was written in: it takes the tree apart,
 * filters each table, and puts them together as {@link JoinOrder} says. Here the columns of all tables are numbered in
 * one row.
 */
final class InnerJoins {
    private final FilterPushdown pushdown;
    private final Estimates estimates;
    private final List<Relation> tables = new ArrayList<>();
    private final List<Expression> pending = new ArrayList<>();

    /** What the tables' own filters have made true. */
    private final List<Expression> known = new ArrayList<>();

    private int columnCount;

    /** A plan, and the number of each of its columns. */
    private record Joined(PlanNode plan, List<Integer> columns) {}

    InnerJoins(FilterPushdown pushdown, Estimates estimates) {
        this.pushdown = pushdown;
        this.estimates = estimates;
    }

    /** A semi or anti join can move if it depends on some of the rows' columns, and on nothing else. */
    static boolean canReorder(PlanNode.Join join) {
        if (join.kind() != JoinKind.SEMI && join.kind() != JoinKind.ANTI) {
            return join.kind() == JoinKind.INNER;
        }
        Expression condition = Expressions.and(Plans.conjuncts(join));
        int width = Plans.width(join.probe());
        return Expressions.isDeterministic(condition) && !Predicates.isOn(condition, column -> column >= width);
    }

    PlanNode plan(PlanNode.Join root, List<Expression> above) {
        List<Expression> outputs = flatten(root);
        pending.addAll(Plans.substitute(above, outputs));
        pending.addAll(Predicates.transitive(Plans.concat(known, pending), pending));
        List<IntPredicate> owners = tables.stream().map(Relation::owns).toList();
        List<Expression> between = pending.stream()
                .filter(conjunct -> Expressions.isDeterministic(conjunct) && !isOnOne(conjunct, owners))
                .toList();
        List<Expression> random = pending.stream()
                .filter(conjunct -> !Expressions.isDeterministic(conjunct))
                .toList();
        JoinGraph graph = new JoinGraph(
                tables.stream()
                        .map(table -> table.kind() == JoinKind.INNER ? filtered(table) : filteredSubquery(table))
                        .toList(),
                between,
                estimates);
        Joined all = assemble(JoinOrder.choose(graph, estimates), graph);
        return Plans.project(Plans.filter(all.plan, localized(random, all.columns)), localized(outputs, all.columns));
    }

    /** Collects the tables and the conditions, and returns the node's columns. */
    private List<Expression> flatten(PlanNode node) {
        if (!isJoinTree(node)) {
            List<Expression> columns = Plans.columns(node.types(), columnCount);
            known.addAll(Plans.substitute(Predicates.knownOf(node), columns));
            add(node, JoinKind.INNER, List.of());
            return columns;
        }
        List<Expression> columns = new ArrayList<>(flatten(node.inputs().get(0)));
        if (node instanceof PlanNode.Project project) {
            return Plans.substitute(project.expressions(), columns);
        } else if (node instanceof PlanNode.Join join && join.kind() != JoinKind.INNER) {
            addSubquery(join, columns);
            return columns;
        } else if (node instanceof PlanNode.Join join) {
            columns.addAll(flatten(join.build()));
        }
        pending.addAll(conjuncts(node, columns));
        return columns;
    }

    private void addSubquery(PlanNode.Join join, List<Expression> outer) {
        int first = columnCount;
        List<Expression> on =
                conjuncts(join, Plans.concat(outer, Plans.columns(join.build().types(), first)));
        add(join.build(), join.kind(), on);
        if (join.kind() == JoinKind.SEMI) {
            Expression all = Expressions.and(Plans.concat(on, Predicates.transitive(on, on)));
            pending.addAll(Predicates.impliedOn(all, column -> column < first));
        }
    }

    private void add(PlanNode table, JoinKind kind, List<Expression> on) {
        tables.add(new Relation(table, columnCount, kind, on));
        columnCount += Plans.width(table);
    }

    private static List<Expression> conjuncts(PlanNode node, List<Expression> columns) {
        Expression condition = Expressions.and(Plans.expressions(node));
        return Predicates.factored(Plans.substitute(Expressions.conjuncts(condition), columns));
    }

    private static boolean isJoinTree(PlanNode node) {
        if (node instanceof PlanNode.Filter filter) {
            return Expressions.isDeterministic(filter.condition()) && isJoinTree(filter.input());
        } else if (node instanceof PlanNode.Project project) {
            return project.expressions().stream().allMatch(ColumnRef.class::isInstance) && isJoinTree(project.input());
        }
        return node instanceof PlanNode.Join join && canReorder(join);
    }

    private static boolean isOnOne(Expression conjunct, List<IntPredicate> owners) {
        BitSet columns = Expressions.columns(conjunct);
        return columns.isEmpty()
                || owners.stream()
                        .anyMatch(owns -> owns.test(columns.nextSetBit(0)) && owns.test(columns.length() - 1));
    }

    private Relation filtered(Relation table) {
        return pushed(table, FilterPushdown.Parts.of(pending, table.owns()).below(), List.of());
    }

    private Relation filteredSubquery(Relation subquery) {
        IntPredicate owns = subquery.owns();
        FilterPushdown.Parts parts = FilterPushdown.Parts.of(subquery.on(), owns);
        List<Expression> facts = Plans.concat(Plans.concat(known, pending), subquery.on());
        List<Expression> filters = new ArrayList<>(parts.below());
        Predicates.transitive(facts, subquery.on()).stream()
                .filter(conjunct -> Predicates.isOn(conjunct, owns))
                .forEach(filters::add);
        return pushed(subquery, filters, parts.above());
    }

    private Relation pushed(Relation table, List<Expression> filters, List<Expression> on) {
        PlanNode plan = pushdown.push(table.plan(), Plans.shift(filters, -table.first()));
        return new Relation(plan, table.first(), table.kind(), on);
    }

    private static Joined assemble(JoinOrder.Part part, JoinGraph graph) {
        if (part.inputs().isEmpty()) {
            Relation table = table(part, graph);
            return new Joined(table.plan(), Plans.range(table.first(), table.first() + Plans.width(table.plan())));
        }
        JoinOrder.Part streaming = part.inputs().get(0);
        JoinOrder.Part held = part.inputs().get(1);
        Joined probe = assemble(streaming, graph);
        Joined build = assemble(held, graph);
        List<Integer> columns = Plans.concat(probe.columns, build.columns);
        JoinKind kind = JoinKind.INNER;
        List<Expression> conjuncts = graph.between(streaming.tables(), held.tables());
        List<Integer> outputs = columns;
        if (streaming.isSubquery() || held.isSubquery()) {
            Relation subquery = table(held.isSubquery() ? held : streaming, graph);
            kind = held.isSubquery() ? subquery.kind() : HashJoins.mirrored(subquery.kind());
            conjuncts = subquery.on();
            outputs = held.isSubquery() ? probe.columns : build.columns;
        }
        return new Joined(
                HashJoins.withKeys(Plans.join(kind, probe.plan, build.plan, localized(conjuncts, columns))), outputs);
    }

    private static Relation table(JoinOrder.Part part, JoinGraph graph) {
        return graph.relations().get(part.tables().nextSetBit(0));
    }

    private static List<Expression> localized(List<Expression> expressions, List<Integer> columns) {
        Map<Integer, Integer> positions = new HashMap<>();
        columns.forEach(column -> positions.put(column, positions.size()));
        return expressions.stream()
                .map(expression ->
                        Expressions.remap(expression, column -> Objects.requireNonNull(positions.get(column))))
                .toList();
    }
}
