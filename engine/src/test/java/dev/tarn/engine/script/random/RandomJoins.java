package dev.tarn.engine.script.random;

import java.util.ArrayList;
import java.util.List;

/** Writes what stands after FROM. */
final class RandomJoins {
    /** An equality is taken to leave one pair of this many. */
    private static final int SELECTIVITY = 4;

    private final Dice dice;
    private final RandomValues values;
    private final RandomQuery queries;
    private final List<Relation> withItems = new ArrayList<>();

    RandomJoins(Dice dice, RandomValues values, RandomQuery queries) {
        this.dice = dice;
        this.values = values;
        this.queries = queries;
    }

    /** From now on it is chosen more often than a table. */
    void declare(Relation withItem) {
        withItems.add(withItem);
    }

    Relation from(Scope scope) {
        Relation from = relation(scope);
        for (int joins = dice.below(scope.depth() + 2); joins > 0; joins--) {
            from = join(from, scope);
        }
        return from;
    }

    private Relation join(Relation left, Scope scope) {
        Scope rest = scope.with(left.columns()).withRows(scope.rows() / left.rows());
        return switch (dice.below(12)) {
            case 0 -> unnest(left, rest);
            case 1 -> scope.depth() > 0 ? lateral(left, rest) : unnest(left, rest);
            case 2 -> {
                Relation right = relation(rest.with(List.of()));
                yield left.join("CROSS JOIN", right, "", left.rows() * right.rows());
            }
            case 3, 4 -> {
                Relation right = relation(rest.with(List.of()));
                yield on(left, right, link(left, right, scope, values.comparison()), right.rows(), scope);
            }
            case 5, 6, 7 -> {
                Relation right = table(scope.rows());
                String key = values.key(Sort.INT, rest, 1) + " = "
                        + right.identity().get(0).sql();
                yield on(left, right, key, 1, scope);
            }
            default -> {
                Relation right = relation(rest.with(List.of()).withRows(rest.rows() * SELECTIVITY));
                List<String> keys = dice.several(
                        1, 2, () -> link(left, right, scope, dice.pick(" = ", " = ", " = ", " IS NOT DISTINCT FROM ")));
                yield on(left, right, String.join(" AND ", keys), right.rows() / SELECTIVITY, scope);
            }
        };
    }

    /** DuckDB takes neither subqueries nor outer columns in the condition of an outer join. */
    private Relation on(Relation left, Relation right, String link, double matches, Scope scope) {
        String kind = dice.pick("JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
        double rows = Math.max(left.rows() * Math.max(matches, 1), right.rows());
        Scope both = scope.over(left.join(kind, right, "", rows));
        String more = dice.maybe(3, () -> " AND " + values.condition(kind.equals("JOIN") ? both : both.local(), 1));
        return left.join(kind, right, link + more, rows);
    }

    private String link(Relation left, Relation right, Scope scope, String comparison) {
        return "(" + values.link(scope.over(left), scope.over(right), comparison) + ")";
    }

    private Relation lateral(Relation left, Scope scope) {
        Relation right = derived(scope.correlated());
        return left.join(dice.pick("JOIN LATERAL", "LEFT JOIN LATERAL"), right, "true", left.rows() * right.rows());
    }

    private Relation unnest(Relation left, Scope scope) {
        String alias = dice.newName("u");
        boolean ofStructs = dice.oneIn(3);
        List<Term> columns =
                List.of(new Term(alias + ".e", ofStructs ? Sort.STRUCT : Sort.INT), new Term(alias + ".o", Sort.INT));
        String array = values.key(ofStructs ? Sort.EVENTS : Sort.ARRAY, scope, 1);
        String sql = "UNNEST(" + array + ") WITH ORDINALITY " + alias + "(e, o)";
        return left.join(
                dice.pick("JOIN", "LEFT JOIN"), new Relation(sql, columns, columns, 2), "true", left.rows() * 2);
    }

    private Relation relation(Scope scope) {
        List<Relation> items = fitting(withItems, scope.rows());
        if (!items.isEmpty() && dice.oneIn(2)) {
            return dice.pick(items).named(dice.newName("t"));
        }
        return scope.depth() > 0 && dice.oneIn(3) ? derived(scope.correlated()) : table(scope.rows());
    }

    private Relation derived(Scope scope) {
        Relation query = queries.query(queries.columnSorts(), scope);
        return new Relation("(" + query.sql() + ")", query.columns(), query.identity(), query.rows())
                .named(dice.newName("t"));
    }

    /** The table of one row is rare, and that of eight stands in where nothing fits. */
    private Relation table(double rows) {
        List<Relation> tables = fitting(RandomTables.TABLES, Math.max(rows, 8));
        return dice.pick(dice.oneIn(8) ? tables : tables.subList(0, tables.size() - 1))
                .named(dice.newName("t"));
    }

    private static List<Relation> fitting(List<Relation> relations, double rows) {
        return relations.stream().filter(relation -> relation.rows() <= rows).toList();
    }
}
