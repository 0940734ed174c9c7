package dev.tarn.engine.script.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something that stands after FROM.
 *
 * @param identity rows that agree in these columns agree in all
 * @param rows about the most that it has
 */
record Relation(String sql, List<Term> columns, List<Term> identity, double rows) {
    Relation named(String alias) {
        return new Relation(sql + " " + alias, qualified(alias, columns), qualified(alias, identity), rows);
    }

    Relation join(String kind, Relation right, String condition, double joinedRows) {
        return new Relation(
                sql + " " + kind + " " + right.sql + (condition.isEmpty() ? "" : " ON " + condition),
                Stream.concat(columns.stream(), right.columns.stream()).toList(),
                Stream.concat(identity.stream(), right.identity.stream()).toList(),
                joinedRows);
    }

    private static List<Term> qualified(String alias, List<Term> terms) {
        return terms.stream()
                .map(term -> new Term(alias + "." + term.sql(), term.sort()))
                .toList();
    }
}
