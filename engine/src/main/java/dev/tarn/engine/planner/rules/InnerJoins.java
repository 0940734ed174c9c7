package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Plans a tree of inner joins as a whole, whatever order it was written in. It greedily joins the two parts whose
 * result looks smallest, and makes a cross product only where no condition is left. Here the columns of all tables are
 * numbered in one row.
 */
final class InnerJoins {
    private final FilterPushdown pushdown;
    private final Estimates estimates;
    private final List<PlanNode> tables = new ArrayList<>();
    private final List<Integer> tableOfColumn = new ArrayList<>();
    private final List<Expression> pending = new ArrayList<>();

    /** What the tables' own filters have made true. */
    private final List<Expression> known = new ArrayList<>();

    /** For each table, its rows before they are filtered: the most distinct keys that it can have. */
    private final List<Double> tableSizes = new ArrayList<>();

    /**
     * Some of the tables, joined.
     *
     * @param columns the number of each of the plan's columns
     * @param prunable whether a join's keys would prune the partitions of the table that streams through it
     */
    private record Part(PlanNode plan, List<Integer> columns, BitSet held, double rows, boolean prunable) {
        Part(PlanNode plan, List<Integer> columns, double rows, boolean prunable) {
            this(plan, columns, new BitSet(), rows, prunable);
            columns.forEach(held::set);
        }
    }

    private record Choice(Part first, Part second, boolean keyed, boolean related, double rows) {}

    InnerJoins(FilterPushdown pushdown, Estimates estimates) {
        this.pushdown = pushdown;
        this.estimates = estimates;
    }

    PlanNode plan(PlanNode.Join root, List<Expression> above) {
        List<Expression> outputs = flatten(root);
        pending.addAll(Plans.substitute(above, outputs));
        pending.addAll(Predicates.transitive(Plans.concat(known, pending), pending));
        List<Part> parts = filteredTables();
        double[] distinctKeys = distinctKeys();
        while (parts.size() > 1) {
            Choice choice = choose(parts, distinctKeys);
            parts.removeIf(part -> part.held.equals(choice.first.held) || part.held.equals(choice.second.held));
            parts.add(join(choice));
        }
        Part all = parts.get(0);
        return Plans.project(all.plan, localized(outputs, all.columns));
    }

    /** Collects the tables and the conditions, and returns the node's columns. */
    private List<Expression> flatten(PlanNode node) {
        if (!isJoinTree(node)) {
            // A column of its own gives each part an identity.
            PlanNode table = Plans.width(node) > 0 ? node : Plans.project(node, List.of(Expressions.TRUE));
            List<Expression> columns = Plans.columns(node.types(), tableOfColumn.size());
            known.addAll(Plans.substitute(Predicates.knownOf(node), columns));
            tableOfColumn.addAll(Collections.nCopies(Plans.width(table), tables.size()));
            tables.add(table);
            return columns;
        }
        List<Expression> columns = new ArrayList<>();
        node.inputs().forEach(input -> columns.addAll(flatten(input)));
        if (node instanceof PlanNode.Project project) {
            return Plans.substitute(project.expressions(), columns);
        }
        List<Expression> conjuncts = node instanceof PlanNode.Filter filter
                ? Expressions.conjuncts(filter.condition())
                : Plans.conjuncts((PlanNode.Join) node);
        pending.addAll(Predicates.factored(Plans.substitute(conjuncts, columns)));
        return columns;
    }

    private static boolean isJoinTree(PlanNode node) {
        if (node instanceof PlanNode.Filter filter) {
            return Expressions.isDeterministic(filter.condition()) && isJoinTree(filter.input());
        } else if (node instanceof PlanNode.Project project) {
            return project.expressions().stream().allMatch(ColumnRef.class::isInstance) && isJoinTree(project.input());
        }
        return node instanceof PlanNode.Join join && join.kind() == JoinKind.INNER;
    }

    /** Takes the conditions on one table, and what the others imply for it, down into that table. */
    private List<Part> filteredTables() {
        List<Expression> all = List.copyOf(pending);
        pending.removeIf(conjunct -> Expressions.isDeterministic(conjunct)
                && tablesOf(conjunct).distinct().count() <= 1);
        List<Part> parts = new ArrayList<>();
        for (PlanNode table : tables) {
            int first = tableOfColumn.indexOf(parts.size());
            int end = first + Plans.width(table);
            IntPredicate isOwn = column -> column >= first && column < end;
            List<Expression> filters = new ArrayList<>();
            all.stream().filter(conjunct -> Predicates.isOn(conjunct, isOwn)).forEach(filters::add);
            pending.forEach(conjunct -> filters.addAll(Predicates.impliedOn(conjunct, isOwn)));
            PlanNode plan = pushdown.push(table, Plans.shift(filters, -first));
            boolean prunable = pending.stream()
                    .flatMapToInt(conjunct -> Expressions.columns(conjunct).stream())
                    .anyMatch(column -> isOwn.test(column) && Estimates.isPartitionKey(plan, column - first));
            parts.add(new Part(plan, Plans.range(first, end), estimates.rows(plan), prunable));
            tableSizes.add(estimates.unfilteredRows(plan));
        }
        return parts;
    }

    /** Columns that are equated are taken to be keys of the smallest table that has one of them. */
    private double[] distinctKeys() {
        double[] distinct = tableOfColumn.stream().mapToDouble(tableSizes::get).toArray();
        for (int round = 0; round < tables.size(); round++) {
            for (Expression conjunct : pending) {
                int[] columns = HashJoins.equatedColumns(conjunct).toArray();
                if (columns.length == 2) {
                    double least = Math.min(distinct[columns[0]], distinct[columns[1]]);
                    distinct[columns[0]] = least;
                    distinct[columns[1]] = least;
                }
            }
        }
        return distinct;
    }

    private Choice choose(List<Part> parts, double[] distinctKeys) {
        List<Choice> choices = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            for (Part second : parts.subList(i + 1, parts.size())) {
                choices.add(consider(parts.get(i), second, distinctKeys));
            }
        }
        return Collections.min(
                choices,
                Comparator.comparing((Choice choice) -> !choice.keyed)
                        .thenComparing(choice -> !choice.related)
                        .thenComparingDouble(Choice::rows));
    }

    private Choice consider(Part first, Part second, double[] distinctKeys) {
        double combinations = 1;
        double mostKeys = 0;
        boolean related = false;
        for (Expression conjunct : pending) {
            BitSet columns = Expressions.columns(conjunct);
            boolean isOnBoth = columns.stream().allMatch(column -> first.held.get(column) || second.held.get(column));
            related |= isOnBoth;
            if (isOnBoth && HashJoins.asKey(conjunct, first.held::get) != null) {
                combinations *= columns.stream()
                        .mapToDouble(column -> distinctKeys[column])
                        .min()
                        .orElseThrow();
                mostKeys = Math.max(
                        mostKeys,
                        tablesOf(conjunct).mapToDouble(tableSizes::get).min().orElseThrow());
            }
        }
        double rows = first.rows * second.rows / Math.max(Math.min(combinations, mostKeys), 1);
        return new Choice(first, second, mostKeys > 0, related, Math.max(rows, 1));
    }

    private Part join(Choice choice) {
        boolean swap = Estimates.probesBetter(
                choice.second.rows, choice.second.prunable, choice.first.rows, choice.first.prunable);
        Part probe = swap ? choice.second : choice.first;
        Part build = swap ? choice.first : choice.second;
        List<Integer> columns = Plans.concat(probe.columns, build.columns);
        boolean isLast = columns.size() == tableOfColumn.size();
        List<Expression> conjuncts = pending.stream()
                .filter(conjunct ->
                        isLast || Predicates.isOn(conjunct, column -> probe.held.get(column) || build.held.get(column)))
                .toList();
        pending.removeAll(conjuncts);
        PlanNode plan =
                HashJoins.withKeys(Plans.join(JoinKind.INNER, probe.plan, build.plan, localized(conjuncts, columns)));
        return new Part(plan, columns, choice.rows, probe.prunable);
    }

    private IntStream tablesOf(Expression expression) {
        return Expressions.columns(expression).stream().map(tableOfColumn::get);
    }

    private static List<Expression> localized(List<Expression> expressions, List<Integer> columns) {
        return expressions.stream()
                .map(expression -> Expressions.remap(expression, columns::indexOf))
                .toList();
    }
}
