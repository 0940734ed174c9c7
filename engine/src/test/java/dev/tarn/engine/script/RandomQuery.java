package dev.tarn.engine.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Writes a query that mixes joins, conditions and subqueries over small tables of two integers, with many NULLs. */
final class RandomQuery {
    private final Random random;
    private int aliasCount;

    RandomQuery(Random random) {
        this.random = random;
    }

    String query() {
        return select(List.of(), 2);
    }

    /** Gives the columns x and y. */
    private String select(List<String> outer, int depth) {
        List<String> own = new ArrayList<>();
        StringBuilder from = new StringBuilder(relation(own, depth));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            String left = column(own);
            String right = relation(own, depth);
            String key = left + " = " + column(own.subList(own.size() - 1, own.size()));
            String more = random.nextBoolean() ? "" : " AND " + condition(own, 1, 0);
            from.append(pick(" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "))
                    .append(right + " ON " + key + more);
        }
        if (depth > 0 && random.nextInt(6) == 0) {
            String lateral = "t" + aliasCount++;
            from.append(
                    pick(" JOIN", " LEFT JOIN") + " LATERAL (" + limited(select(own, 0)) + ") " + lateral + " ON true");
            own.add(lateral);
        }
        List<String> visible = Stream.concat(own.stream(), outer.stream()).toList();
        String where = random.nextInt(4) == 0 ? "" : " WHERE " + condition(visible, 2, depth);
        String key = column(own);
        return switch (random.nextInt(6)) {
            case 0 ->
                "SELECT " + key + " AS x, " + aggregate(own) + " AS y FROM " + from + where
                        + pick(" GROUP BY (", " GROUP BY (", " GROUP BY ROLLUP (") + key + ")";
            case 1 -> "SELECT " + aggregate(own) + " AS x, " + aggregate(own) + " AS y FROM " + from + where;
            case 2 -> "SELECT DISTINCT " + key + " AS x, " + value(visible, 0) + " AS y FROM " + from + where;
            default -> "SELECT " + key + " AS x, " + value(visible, depth) + " AS y FROM " + from + where;
        };
    }

    private String limited(String query) {
        return query + pick("", "", " ORDER BY 1, 2 LIMIT 2", " ORDER BY 2 DESC, 1 LIMIT 1 OFFSET 1");
    }

    private String relation(List<String> aliases, int depth) {
        String alias = "t" + aliasCount++;
        aliases.add(alias);
        if (depth == 0 || random.nextInt(4) > 0) {
            return pick("a", "b", "keyed") + " " + alias;
        }
        String query = select(List.of(), depth - 1);
        String second = random.nextBoolean()
                ? ""
                : pick(" UNION ALL ", " UNION ", " EXCEPT ", " EXCEPT ALL ", " INTERSECT ALL ") + select(List.of(), 0);
        return "(" + query + second + ") " + alias;
    }

    private String condition(List<String> aliases, int size, int depth) {
        return switch (random.nextInt(size == 0 ? 7 : 12)) {
            case 0 -> column(aliases) + pick(" IS NULL", " IS NOT NULL");
            case 1 -> column(aliases) + pick(" IN", " NOT IN") + " (" + constant() + ", " + constant() + ")";
            case 2 -> column(aliases) + comparison() + constant();
            case 3 -> column(aliases) + pick(" = ", " IS NOT DISTINCT FROM ") + column(aliases);
            case 4 -> value(aliases, depth) + comparison() + column(aliases);
            case 5, 6 -> depth == 0 ? column(aliases) + " = " + column(aliases) : subquery(aliases, depth);
            case 7 -> "NOT (" + condition(aliases, size - 1, depth) + ")";
            default ->
                "(" + condition(aliases, size - 1, depth) + pick(" AND ", " OR ") + condition(aliases, size - 1, depth)
                        + ")";
        };
    }

    private String subquery(List<String> aliases, int depth) {
        String query = limited(select(aliases, depth - 1));
        return random.nextBoolean()
                ? pick("", "NOT ") + "EXISTS (" + query + ")"
                : column(aliases) + pick(" IN ", " NOT IN ", " > ALL ", " <= ANY ") + "(SELECT y FROM (" + query
                        + ") q)";
    }

    private String value(List<String> aliases, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 6)) {
            case 0 -> column(aliases) + " + " + constant();
            case 1 -> "coalesce(" + column(aliases) + ", " + constant() + ")";
            case 2, 3 -> column(aliases);
            default -> "(SELECT " + aggregate(List.of("q")) + " FROM (" + select(aliases, depth - 1) + ") q)";
        };
    }

    private String aggregate(List<String> aliases) {
        return pick("count", "min", "max", "sum") + "(" + pick("", "", "DISTINCT ") + column(aliases) + ")";
    }

    private String column(List<String> aliases) {
        return aliases.get(random.nextInt(aliases.size())) + pick(".x", ".y");
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " >= ");
    }

    private int constant() {
        return random.nextInt(5);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
