package dev.tarn.engine.planner.rules;

import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the rules do at a window. */
final class Windows {
    private static final Set<String> RANKS = Set.of("row_number", "rank");

    private Windows() {}

    /**
     * The window over an input that has had conditions pushed into it. A condition on its one rank lets it drop the rows
     * that cannot reach that rank, unsorted; the condition is still tested above.
     */
    static PlanNode.Window limited(PlanNode.Window window, PlanNode input, List<Expression> above) {
        long limit = window.rankLimit();
        if (window.calls().size() == 1 && RANKS.contains(window.calls().get(0).function())) {
            ColumnRef rank = new ColumnRef(Plans.width(input), Type.BIGINT);
            for (Expression conjunct : above) {
                limit = Math.min(limit, greatest(rank, conjunct));
            }
        }
        limit = Math.max(limit, 1);
        WindowCall first = window.calls().get(0);
        boolean isTop = limit < window.rankLimit()
                && first.partitionKeys() == 0
                && first.function().equals("row_number");
        PlanNode sorted = isTop && !window.keys().isEmpty() ? new PlanNode.Sort(input, window.keys()) : input;
        return new PlanNode.Window(
                isTop ? new PlanNode.Limit(sorted, 0, limit) : input, window.keys(), window.calls(), limit);
    }

    /** The input columns that some of the calls need. */
    static Stream<Integer> columns(PlanNode.Window window, List<WindowCall> calls) {
        return Stream.concat(
                keysOf(window, calls).stream().map(SortKey::column),
                calls.stream()
                        .flatMap(WindowCall::operands)
                        .flatMap(
                                operand -> Expressions.columns(operand).stream().boxed()));
    }

    /** Some of the calls, over an input that has only the kept ones of the original's columns. */
    static PlanNode.Window trimmed(PlanNode.Window window, List<WindowCall> calls, PlanNode input, List<Integer> kept) {
        return new PlanNode.Window(
                input,
                keysOf(window, calls).stream()
                        .map(key -> new SortKey(kept.indexOf(key.column()), key.descending(), key.nullsFirst()))
                        .toList(),
                calls.stream()
                        .map(call -> call.mapOperands(operand -> Expressions.remap(operand, kept::indexOf)))
                        .toList(),
                window.rankLimit());
    }

    /** For an input with more columns after its own, whose values are kept apart. They stay the last columns. */
    static PlanNode partitionedByRest(PlanNode.Window window, PlanNode input) {
        int width = Plans.width(window.input());
        int added = Plans.width(input) - width;
        List<SortKey> keys = Plans.range(width, width + added).stream()
                .map(column -> new SortKey(column, false, false))
                .toList();
        PlanNode apart = new PlanNode.Window(
                input,
                Plans.concat(keys, window.keys()),
                window.calls().stream().map(call -> call.afterKeys(added)).toList(),
                window.rankLimit());
        List<Expression> columns = new ArrayList<>(Plans.columns(apart));
        Collections.rotate(columns.subList(width, columns.size()), -added);
        return Plans.project(apart, columns);
    }

    private static List<SortKey> keysOf(PlanNode.Window window, List<WindowCall> calls) {
        return window.keys()
                .subList(0, calls.stream().mapToInt(WindowCall::peerKeys).max().orElse(0));
    }

    /** No greater value of the column meets the condition. */
    private static long greatest(ColumnRef column, Expression condition) {
        if (condition instanceof Expression.And and) {
            return and.terms().stream()
                    .mapToLong(term -> greatest(column, term))
                    .min()
                    .orElse(Long.MAX_VALUE);
        }
        if (!(condition instanceof Compare test)) {
            return Long.MAX_VALUE;
        }
        boolean onLeft = test.left().equals(column);
        if (!(onLeft || test.right().equals(column))
                || !((onLeft ? test.right() : test.left()) instanceof Literal literal
                        && literal.value() instanceof Long bound)) {
            return Long.MAX_VALUE;
        }
        boolean bounds = switch (test.comparison()) {
            case EQUAL, IDENTICAL -> true;
            case LESS, LESS_OR_EQUAL -> onLeft;
            case GREATER, GREATER_OR_EQUAL -> !onLeft;
            case NOT_EQUAL -> false;
        };
        return bounds ? bound : Long.MAX_VALUE;
    }
}
