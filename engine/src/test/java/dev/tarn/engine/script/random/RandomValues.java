package dev.tarn.engine.script.random;

import java.util.List;

/** Writes expressions of a wanted sort. */
final class RandomValues {
    private final Dice dice;
    private final RandomQuery queries;

    /** Half of all queries mostly name bare columns, as many rules and run-time filters need. */
    private final boolean plain;

    RandomValues(Dice dice, RandomQuery queries) {
        this.plain = dice.oneIn(2);
        this.dice = dice;
        this.queries = queries;
    }

    /** @param size how deep calls may nest */
    String value(Sort sort, Scope scope, int size) {
        if (size == 0 || !fancy(2)) {
            return dice.oneIn(8) ? literal(sort) : term(sort, scope);
        } else if (sort == Sort.BOOLEAN) {
            return condition(scope, size - 1);
        } else if (scope.depth() > 0 && dice.oneIn(4)) {
            return "(" + queries.singleValue(sort, inner(scope)) + ")";
        }
        return call(sort, scope, size - 1);
    }

    String condition(Scope scope, int size) {
        if (size > 0 && fancy(2)) {
            return dice.pick("(", "(", "(", "(NOT ") + condition(scope, size - 1) + dice.pick(" AND ", " OR ", " OR ")
                    + condition(scope, size - 1) + ")";
        } else if (scope.depth() > 0 && dice.oneIn(3)) {
            return "(" + subqueryTest(scope) + ")";
        }
        Sort sort = scalarOf(scope.own());
        String left = value(sort, scope, size);
        return switch (dice.below(9)) {
            case 0 -> "(" + left + dice.pick(" IS NULL)", " IS NOT NULL)");
            case 1 ->
                "(" + left + dice.pick(" IN (", " NOT IN (")
                        + String.join(", ", dice.several(1, 4, () -> literal(sort))) + "))";
            case 2 ->
                "(" + left + dice.pick(" BETWEEN ", " NOT BETWEEN ") + literal(sort) + " AND " + value(sort, scope, 0)
                        + ")";
            case 3, 4 -> call(Sort.BOOLEAN, scope, 0);
            case 5, 6 -> "(" + left + comparison() + literal(sort) + ")";
            default -> "(" + left + comparison() + value(sort, scope, size) + ")";
        };
    }

    /** Compares a value of each side, as a join or a correlation does. */
    String link(Scope left, Scope right, String comparison) {
        Sort sort = scalarOf(right.own().size() < left.own().size() ? right.own() : left.own());
        int size = dice.oneIn(4) ? 1 : 0;
        return key(sort, left, size) + comparison + key(sort, right, size);
    }

    /** A term or a call, and never a bare number, which GROUP BY and ORDER BY would take for a position. */
    String key(Sort sort, Scope scope, int size) {
        List<Term> terms = ofSort(sort, scope.own());
        return terms.isEmpty() || (size > 0 && fancy(3))
                ? call(sort, scope.local(), 0)
                : dice.pick(terms).sql();
    }

    /** @param over the window, or nothing */
    String aggregate(Sort sort, Scope scope, String over) {
        Scope rows = scope.local();
        String distinct = fancy(5) ? "DISTINCT " : "";
        String filter = fancy(6) ? " FILTER (WHERE " + condition(rows, 0) + ")" : "";
        return dice.pick(Form.aggregates(sort))
                .write(dice, argument -> key(argument, rows, 1))
                .replace("$d", distinct)
                .replace("$f", filter + over);
    }

    String comparison() {
        return dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ", " IS NOT DISTINCT FROM ");
    }

    String direction() {
        return dice.pick("", "", " DESC", " NULLS FIRST", " DESC NULLS FIRST");
    }

    /** The sort of one of the terms, if any is a scalar. */
    Sort scalarOf(List<Term> terms) {
        List<Sort> present = Sort.SCALARS.stream()
                .filter(sort -> !ofSort(sort, terms).isEmpty())
                .toList();
        return dice.pick(present.isEmpty() ? Sort.SCALARS : present);
    }

    private boolean fancy(int oneIn) {
        return dice.oneIn(plain ? 4 * oneIn : oneIn);
    }

    private String call(Sort sort, Scope scope, int size) {
        return dice.pick(Form.functions(sort)).write(dice, argument -> value(argument, scope, size));
    }

    String subqueryTest(Scope scope) {
        Sort sort = scalarOf(scope.own());
        String query = "(" + queries.query(List.of(sort), inner(scope)).sql() + ")";
        return switch (dice.below(5)) {
            case 0, 1 -> dice.pick("EXISTS ", "NOT EXISTS ") + query;
            case 2, 3 -> value(sort, scope, 1) + dice.pick(" IN ", " NOT IN ") + query;
            default ->
                value(sort, scope, 0) + dice.pick(" = ", " <> ", " < ", " >= ") + dice.pick("ANY ", "ALL ") + query;
        };
    }

    private Scope inner(Scope scope) {
        return dice.oneIn(3) ? scope.uncorrelated() : scope.correlated();
    }

    private String term(Sort sort, Scope scope) {
        List<Term> terms = ofSort(sort, !scope.outer().isEmpty() && dice.oneIn(6) ? scope.outer() : scope.own());
        return terms.isEmpty() ? literal(sort) : dice.pick(terms).sql();
    }

    private String literal(Sort sort) {
        return dice.pick(sort.literals());
    }

    private static List<Term> ofSort(Sort sort, List<Term> terms) {
        return terms.stream().filter(term -> term.sort() == sort).toList();
    }
}
