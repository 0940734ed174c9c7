package dev.tarn.engine.script.random;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes the window functions of one SELECT. Those that depend on the order of peers share one order without ties. */
final class RandomWindow {
    private final Dice dice;
    private final RandomValues values;
    private final Scope rows;
    private final String totalOrder;

    /** @param identity rows that agree in these terms agree in all */
    RandomWindow(Dice dice, RandomValues values, Scope scope, List<Term> identity) {
        this.dice = dice;
        this.values = values;
        this.rows = scope.local();
        this.totalOrder = partitionAndOrder()
                + identity.stream().map(term -> ", " + term.sql()).collect(joining());
    }

    String call(Sort sort) {
        if (sort == Sort.INT && dice.oneIn(2)) {
            return dice.oneIn(4) ? "ntile(3)" + over(totalOrder) : rank();
        } else if (sort == Sort.DOUBLE && dice.oneIn(3)) {
            return "floor(" + dice.pick("percent_rank()", "cume_dist()") + over(partitionAndOrder()) + " * 64)";
        }
        String value = values.key(sort, rows, 1);
        String nulls = dice.maybe(3, () -> " IGNORE NULLS");
        return switch (Sort.SCALARS.contains(sort) ? dice.below(8) : dice.below(2)) {
            case 0 -> dice.pick("lag(", "lead(") + value + dice.pick("", ", 2", ", 9") + nulls + ")" + over(totalOrder);
            case 1 ->
                dice.pick("first_value(%s%s)", "last_value(%s%s)", "nth_value(%s, 2%s)")
                                .formatted(value, nulls)
                        + over(totalOrder + frame("ROWS", "%d"));
            case 2, 3 -> values.aggregate(sort, rows, over(totalOrder + frame("ROWS", "%d")));
            case 4 -> values.aggregate(sort, rows, over(partitionAndOrder() + frame("GROUPS", "%d")));
            case 5 -> values.aggregate(sort, rows, over(range()));
            default -> values.aggregate(sort, rows, over(dice.oneIn(2) ? partition() : partitionAndOrder()));
        };
    }

    String rank() {
        return dice.oneIn(2)
                ? "row_number()" + over(totalOrder)
                : dice.pick("rank()", "dense_rank()") + over(partitionAndOrder());
    }

    private String range() {
        Sort sort = dice.pick(List.of(Sort.INT, Sort.INT, Sort.DOUBLE, Sort.DECIMAL, Sort.DATE, Sort.TIMESTAMP));
        String offset = sort == Sort.DATE || sort == Sort.TIMESTAMP ? "INTERVAL '%d' DAY" : "%d";
        return partition() + " ORDER BY " + values.key(sort, rows, 0) + values.direction() + frame("RANGE", offset);
    }

    private String frame(String unit, String offset) {
        List<String> bounds = List.of(
                "UNBOUNDED PRECEDING",
                offset.formatted(dice.below(12)) + " PRECEDING",
                "CURRENT ROW",
                offset.formatted(dice.below(12)) + " FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int start = dice.below(4);
        int firstEnd = Math.max(start, 1);
        return " " + unit + " BETWEEN " + bounds.get(start) + " AND " + dice.pick(bounds.subList(firstEnd, 5))
                + dice.maybe(4, () -> " EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES"));
    }

    private String partitionAndOrder() {
        return partition() + " ORDER BY " + String.join(", ", dice.several(1, 2, () -> key() + values.direction()));
    }

    private String partition() {
        return dice.oneIn(3) ? "" : "PARTITION BY " + String.join(", ", dice.several(1, 2, this::key));
    }

    private String key() {
        return values.key(values.scalarOf(rows.own()), rows, 1);
    }

    private static String over(String window) {
        return " OVER (" + window.strip() + ")";
    }
}
