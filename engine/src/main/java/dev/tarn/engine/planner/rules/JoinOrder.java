package dev.tarn.engine.planner.rules;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.execution.plan.JoinKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tree of joins, which may be bushy. While there are too many parts, it joins the two whose result looks
 * smallest. Then it finds the cheapest tree of the rest by trying every subset that conditions hold together. A cross
 * product comes only when no condition is left.
 */
final class JoinOrder {
    private static final int MOST_EXACT_PARTS = 10;

    /** The time to order them grows faster than the cube of their number. */
    private static final int MOST_TABLES = 256;

    // Costs of a row, where making an output row or looking up a key is 1.
    private static final double BUILD = 4;
    private static final double KEY_FILTER = 0.3;
    private static final double LOOP_PAIR = 0.3;

    /** How much of a table's work is spared for a row that a join's run-time filter drops in the scan. */
    private static final double SPARED = 0.7;

    /**
     * Some of the tables, joined.
     *
     * @param inputs the side that streams and the one that is held, or none for a table
     * @param stream the one table that streams through all of these joins
     * @param needs for the subquery of a semi or anti join, the tables whose rows it tests
     */
    record Part(
            BitSet tables,
            JoinGraph.Links links,
            double rows,
            double cost,
            List<Part> inputs,
            Flow stream,
            @Nullable BitSet needs) {
        boolean isSubquery() {
            return needs != null;
        }
    }

    /** @param work how much of a part's cost would go with the table's rows, if its scan dropped them all */
    record Flow(int table, double work) {}

    private final JoinGraph graph;
    private final List<Part> parts = new ArrayList<>();
    private final Map<BitSet, Double> sizes = new HashMap<>();

    private JoinOrder(JoinGraph graph, Estimates estimates) {
        this.graph = graph;
        for (JoinGraph.Relation relation : graph.relations()) {
            BitSet table = new BitSet();
            table.set(parts.size());
            parts.add(new Part(
                    table,
                    graph.links(parts.size()),
                    estimates.rows(relation.plan()),
                    estimates.work(relation.plan()),
                    List.of(),
                    new Flow(parts.size(), SPARED * estimates.work(relation.plan())),
                    relation.kind() == JoinKind.INNER ? null : graph.needs(parts.size())));
        }
    }

    static Part choose(JoinGraph graph, Estimates estimates) {
        if (graph.relations().size() > MOST_TABLES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A query can join at most " + MOST_TABLES + " tables. Store a part of it with CREATE TABLE AS");
        }
        JoinOrder order = new JoinOrder(graph, estimates);
        while (order.parts.size() > 1) {
            Part exact = order.parts.size() <= MOST_EXACT_PARTS ? order.largestConnected() : null;
            Part next = exact == null ? order.smallestPair() : exact;
            order.parts.removeIf(part -> part.tables.intersects(next.tables));
            order.parts.add(next);
        }
        return order.parts.get(0);
    }

    /** The cheapest tree of the largest set of parts that needs no cross product, or null if no two are related. */
    private @Nullable Part largestConnected() {
        @Nullable Part[] best = new Part[1 << parts.size()];
        int largest = 1;
        for (int set = 1; set < best.length; set++) {
            best[set] =
                    Integer.bitCount(set) == 1 ? parts.get(Integer.numberOfTrailingZeros(set)) : cheapest(set, best);
            largest = best[set] != null && Integer.bitCount(set) > Integer.bitCount(largest) ? set : largest;
        }
        return largest == 1 ? null : best[largest];
    }

    private @Nullable Part cheapest(int set, @Nullable Part[] best) {
        Part first = null;
        Part second = null;
        double rows = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int half = (set - 1) & set; half > (set ^ half); half = (half - 1) & set) {
            Part one = best[half];
            Part other = best[set ^ half];
            if (one != null && other != null && areRelated(one, other) && canJoin(one, other)) {
                rows = first == null ? rows(one, other) : rows;
                double cost = streamsFirst(one, other, rows) ? cost(one, other, rows) : cost(other, one, rows);
                if (first == null || cost < least) {
                    least = cost;
                    first = one;
                    second = other;
                }
            }
        }
        return first == null || second == null ? null : join(first, second);
    }

    private Part smallestPair() {
        List<List<Part>> pairs = pairs(JoinOrder::areKeyed);
        pairs = pairs.isEmpty() ? pairs(JoinOrder::areRelated) : pairs;
        pairs = pairs.isEmpty() ? pairs((first, second) -> true) : pairs;
        List<Part> pair = Collections.min(pairs, Comparator.comparingDouble(two -> rows(two.get(0), two.get(1))));
        return join(pair.get(0), pair.get(1));
    }

    private List<List<Part>> pairs(BiPredicate<Part, Part> test) {
        List<List<Part>> pairs = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            for (Part second : parts.subList(i + 1, parts.size())) {
                if (test.test(parts.get(i), second) && canJoin(parts.get(i), second)) {
                    pairs.add(List.of(parts.get(i), second));
                }
            }
        }
        return pairs;
    }

    private Part join(Part first, Part second) {
        double rows = rows(first, second);
        List<Part> inputs = streamsFirst(first, second, rows) ? List.of(first, second) : List.of(second, first);
        return new Part(
                JoinGraph.union(first.tables, second.tables),
                first.links.and(second.links),
                rows,
                cost(inputs.get(0), inputs.get(1), rows),
                inputs,
                new Flow(
                        inputs.get(0).stream.table,
                        inputs.get(0).stream.work - spared(inputs.get(0), inputs.get(1), rows)),
                null);
    }

    private double rows(Part first, Part second) {
        Cancellation.checkWatched();
        return sizes.computeIfAbsent(JoinGraph.union(first.tables, second.tables), graph::rows);
    }

    private static boolean canJoin(Part first, Part second) {
        return first.needs == null
                ? second.needs == null || JoinGraph.contains(first.tables, second.needs)
                : second.needs == null && JoinGraph.contains(second.tables, first.needs);
    }

    private static boolean areKeyed(Part first, Part second) {
        return first.links.keyed().intersects(second.tables);
    }

    private static boolean areRelated(Part first, Part second) {
        return first.links.related().intersects(second.tables)
                || second.links.related().intersects(first.tables);
    }

    private static boolean streamsFirst(Part first, Part second, double rows) {
        if ((first.isSubquery() || second.isSubquery()) && !areKeyed(first, second)) {
            return second.isSubquery();
        }
        boolean firstPrunable = first.links.pruning().intersects(second.tables);
        boolean secondPrunable = second.links.pruning().intersects(first.tables);
        return firstPrunable == secondPrunable
                ? cost(first, second, rows) <= cost(second, first, rows)
                : PartitionKeys.probesBetter(first.rows, firstPrunable, second.rows, secondPrunable);
    }

    private static double cost(Part probe, Part build, double rows) {
        double inputsAndOutput = probe.cost + build.cost + BUILD * build.rows + rows;
        if (!areKeyed(probe, build)) {
            return inputsAndOutput + LOOP_PAIR * probe.rows * build.rows;
        }
        // Rows that wait for a subquery to stream past them are gone through once more.
        double waiting = probe.isSubquery() ? BUILD * build.rows : 0;
        return inputsAndOutput
                + waiting
                + probe.rows * (KEY_FILTER + passing(probe, rows))
                - spared(probe, build, rows);
    }

    private static double spared(Part probe, Part build, double rows) {
        return build.links.keyed().get(probe.stream.table) ? probe.stream.work * (1 - passing(probe, rows)) : 0;
    }

    private static double passing(Part probe, double rows) {
        return Math.min(rows / probe.rows, 1);
    }
}
