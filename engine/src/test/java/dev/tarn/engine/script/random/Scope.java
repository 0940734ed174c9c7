package dev.tarn.engine.script.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression or a query may use.
 *
 * @param outer the columns of enclosing queries
 * @param depth how many more queries may stand inside one another
 * @param rows about how many rows a query here may make, which keeps products of tables small
 */
record Scope(List<Term> own, List<Term> outer, int depth, double rows) {
    /** For the expressions over a relation's rows. */
    Scope over(Relation relation) {
        return new Scope(relation.columns(), outer, depth, rows / Math.max(1, relation.rows() / 4));
    }

    Scope with(List<Term> terms) {
        return new Scope(terms, outer, depth, rows);
    }

    Scope withRows(double limit) {
        return new Scope(own, outer, depth, limit);
    }

    /** Without subqueries and outer columns. */
    Scope local() {
        return new Scope(own, List.of(), 0, rows);
    }

    /** For a subquery that may name the columns here. */
    Scope correlated() {
        List<Term> visible = Stream.concat(own.stream().filter(Term::isColumn), outer.stream())
                .toList();
        return new Scope(List.of(), visible, depth - 1, rows);
    }

    Scope uncorrelated() {
        return new Scope(List.of(), List.of(), depth - 1, rows);
    }
}
