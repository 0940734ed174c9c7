package dev.tarn.engine.script.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes a well-typed query over {@link RandomTables} that cannot fail and has one right answer. */
public final class RandomQuery {
    private static final double ROWS = 5000;

    private final Dice dice;
    private final RandomValues values;
    private final RandomJoins joins;

    private RandomQuery(Dice dice) {
        this.dice = dice;
        this.values = new RandomValues(dice, this);
        this.joins = new RandomJoins(dice, values, this);
    }

    public static String forTarn(long seed) {
        return new RandomQuery(new Dice(seed, false)).statement();
    }

    public static String forDuckDb(long seed) {
        return new RandomQuery(new Dice(seed, true)).statement();
    }

    /** Its columns are {@code c0}, {@code c1} and so on. */
    Relation query(List<Sort> sorts, Scope scope) {
        Relation query = dice.oneIn(7) ? setOperation(sorts, scope) : select(sorts, scope);
        if (!dice.oneIn(5)) {
            return query;
        }
        String limit = dice.pick("", " LIMIT 1", " LIMIT 5", " LIMIT 30", " LIMIT 4 OFFSET 2");
        return result(query.sql() + orderByAll(sorts.size()) + limit, sorts, query.rows());
    }

    /** A query of one column and at most one row. */
    String singleValue(Sort sort, Scope scope) {
        if (!Sort.SCALARS.contains(sort) || dice.oneIn(4)) {
            return select(List.of(sort), scope).sql() + orderByAll(1) + " LIMIT 1";
        }
        Relation from = joins.from(scope);
        Scope rows = scope.over(from);
        return "SELECT " + values.aggregate(sort, rows, "") + fromWhere(from, rows);
    }

    List<Sort> columnSorts() {
        List<Sort> sorts = new ArrayList<>(List.of(Sort.INT));
        sorts.addAll(dice.several(1, 3, () -> dice.pick(dice.oneIn(4) ? Sort.NESTED : Sort.SCALARS)));
        return sorts;
    }

    private String statement() {
        Scope scope = new Scope(List.of(), List.of(), dice.pick(List.of(0, 1, 1, 1, 2)), ROWS);
        String with = dice.maybe(5, () -> {
            Relation item = query(columnSorts(), new Scope(List.of(), List.of(), dice.below(2), ROWS / 4));
            joins.declare(new Relation("w", item.columns(), item.identity(), Math.min(item.rows(), ROWS / 25)));
            return "WITH w AS (" + item.sql() + ") ";
        });
        return with
                + query(dice.several(1, 4, () -> dice.pick(Sort.SCALARS)), scope)
                        .sql();
    }

    private Relation setOperation(List<Sort> sorts, Scope scope) {
        Relation left = select(sorts, scope);
        Relation right = query(sorts, new Scope(scope.own(), scope.outer(), 0, scope.rows()));
        String operator = dice.pick("UNION", "UNION", "INTERSECT", "EXCEPT") + dice.pick("", " ALL");
        return result(left.sql() + " " + operator + " (" + right.sql() + ")", sorts, left.rows() + right.rows());
    }

    private Relation select(List<Sort> sorts, Scope scope) {
        Relation from = joins.from(scope);
        Scope rows = scope.over(from);
        String source = fromWhere(from, rows);
        String sql = switch (dice.below(8)) {
            case 0, 1, 2 -> grouped(sorts, source, rows);
            case 3 -> windowed(sorts, source, rows, from.identity());
            default ->
                "SELECT " + dice.maybe(4, () -> "DISTINCT ") + outputs(sorts, sort -> values.value(sort, rows, 2))
                        + source;
        };
        return result(sql, sorts, from.rows());
    }

    private String fromWhere(Relation from, Scope rows) {
        List<String> conjuncts = new ArrayList<>(dice.several(0, 1, () -> values.condition(rows, 2)));
        if (rows.depth() > 0 && dice.oneIn(4)) {
            conjuncts.add(values.subqueryTest(rows));
        }
        if (!rows.outer().isEmpty() && !dice.oneIn(4)) {
            String comparison = dice.oneIn(3) ? values.comparison() : " = ";
            conjuncts.add("(" + values.link(rows, rows.with(rows.outer()), comparison) + ")");
        }
        return " FROM " + from.sql() + (conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts));
    }

    private String grouped(List<Sort> sorts, String source, Scope rows) {
        List<Term> keys = dice.several(0, 3, () -> groupKey(sorts, rows)).stream()
                .distinct()
                .toList();
        List<Term> terms = new ArrayList<>(keys);
        terms.add(new Term("count(*)", Sort.INT));
        sorts.stream()
                .filter(Sort.SCALARS::contains)
                .forEach(sort -> terms.add(new Term(values.aggregate(sort, rows, ""), sort)));
        List<String> names = keys.stream().map(Term::sql).toList();
        boolean hasSets = !keys.isEmpty() && dice.oneIn(4);
        if (hasSets && keys.stream().allMatch(Term::isColumn)) {
            terms.add(new Term("grouping(" + String.join(", ", names) + ")", Sort.INT));
        }
        Scope groups = rows.with(terms);
        String clauses = source + " GROUP BY "
                + (hasSets ? groupingSets(names) : keys.isEmpty() ? "()" : String.join(", ", names))
                + dice.maybe(4, () -> " HAVING " + values.condition(groups, 1));
        return dice.oneIn(8)
                ? windowed(sorts, clauses, groups, terms)
                : "SELECT " + outputs(sorts, sort -> values.value(sort, groups, 1)) + clauses;
    }

    private Term groupKey(List<Sort> outputs, Scope rows) {
        Sort sort = dice.oneIn(2) ? dice.pick(outputs) : values.scalarOf(rows.own());
        return new Term(values.key(sort, rows, 1), sort);
    }

    private String groupingSets(List<String> keys) {
        if (dice.oneIn(2)) {
            return dice.pick("ROLLUP (", "CUBE (") + String.join(", ", keys) + ")";
        }
        List<String> sets = new ArrayList<>(dice.several(1, 2, () -> dice.oneIn(4) ? "" : dice.pick(keys)));
        sets.add(String.join(", ", keys));
        return sets.stream().collect(joining("), (", "GROUPING SETS ((", "))"));
    }

    private String windowed(List<Sort> sorts, String source, Scope rows, List<Term> identity) {
        RandomWindow window = new RandomWindow(dice, values, rows, identity);
        return "SELECT " + outputs(sorts, sort -> dice.oneIn(3) ? values.value(sort, rows, 1) : window.call(sort))
                + source
                + dice.maybe(4, () -> " QUALIFY " + window.rank() + dice.pick(" = 1", " <= 3", " < 9", " > 2"));
    }

    private String orderByAll(int width) {
        int first = dice.below(width);
        return IntStream.range(0, width)
                .mapToObj(column -> ((first + column) % width + 1) + values.direction())
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private static String outputs(List<Sort> sorts, Function<Sort, String> value) {
        return columns(sorts).stream()
                .map(column -> value.apply(column.sort()) + " AS " + column.sql())
                .collect(joining(", "));
    }

    private static Relation result(String sql, List<Sort> sorts, double rows) {
        return new Relation(sql, columns(sorts), columns(sorts), rows);
    }

    private static List<Term> columns(List<Sort> sorts) {
        return IntStream.range(0, sorts.size())
                .mapToObj(column -> new Term("c" + column, sorts.get(column)))
                .toList();
    }
}
