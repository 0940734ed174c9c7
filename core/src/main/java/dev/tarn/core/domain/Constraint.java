package dev.tarn.core.domain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a filter can accept: a union of boxes, each of which maps column indexes to domains. The union keeps
 * "December 2023 or January 2024" at two partitions. Past {@link #MAX_BOXES} it is widened, and no longer exact.
 *
 * @param exact whether the filter accepts every row in the boxes
 */
public record Constraint(List<Map<Integer, Domain>> boxes, boolean exact) {
    public static final int MAX_BOXES = 256;

    public static final Constraint ALL = new Constraint(List.of(Map.of()), true);
    public static final Constraint NONE = new Constraint(List.of(), true);
    /** Stands for a filter that domains cannot express. */
    public static final Constraint UNKNOWN = new Constraint(List.of(Map.of()), false);

    public static Constraint of(int column, Domain domain) {
        if (domain.isNone()) {
            return NONE;
        }
        return domain.isAll() ? ALL : new Constraint(List.of(Map.of(column, domain)), true);
    }

    public static Constraint anyOf(List<Constraint> alternatives) {
        Map<Integer, List<Domain>> byOnlyColumn = new HashMap<>();
        Set<Map<Integer, Domain>> boxes = new LinkedHashSet<>();
        boolean exact = true;
        for (Constraint alternative : alternatives) {
            exact &= alternative.exact;
            for (Map<Integer, Domain> box : alternative.boxes) {
                if (box.size() == 1) {
                    box.forEach((column, domain) -> byOnlyColumn
                            .computeIfAbsent(column, unused -> new ArrayList<>())
                            .add(domain));
                } else {
                    boxes.add(box);
                }
            }
        }
        byOnlyColumn.forEach((column, domains) -> boxes.addAll(of(column, Domain.union(domains)).boxes));
        if (boxes.contains(Map.of())) {
            return exact ? ALL : UNKNOWN;
        }
        Constraint union = new Constraint(List.copyOf(boxes), exact);
        return boxes.size() > MAX_BOXES ? union.widened() : union;
    }

    /** The one row with these values, in the columns from 0 on. */
    public static Constraint ofRow(List<@Nullable Object> values) {
        Map<Integer, Domain> box = new HashMap<>();
        for (int column = 0; column < values.size(); column++) {
            box.put(column, Domain.ofValue(values.get(column)));
        }
        return new Constraint(List.of(Map.copyOf(box)), true);
    }

    public Constraint and(Constraint other) {
        if (boxes.size() * other.boxes.size() > MAX_BOXES) {
            return boxes.size() > other.boxes.size() ? widened().and(other) : and(other.widened());
        }
        List<Map<Integer, Domain>> common = new ArrayList<>();
        for (Map<Integer, Domain> left : boxes) {
            for (Map<Integer, Domain> right : other.boxes) {
                Map<Integer, Domain> box = new HashMap<>(left);
                right.forEach((column, domain) -> box.merge(column, domain, Domain::intersect));
                if (box.values().stream().noneMatch(Domain::isNone)) {
                    common.add(Map.copyOf(box));
                }
            }
        }
        return new Constraint(List.copyOf(common), exact && other.exact);
    }

    public boolean isNone() {
        return boxes.isEmpty();
    }

    /** The columns that some box restricts. */
    public Set<Integer> columns() {
        Set<Integer> columns = new HashSet<>();
        boxes.forEach(box -> columns.addAll(box.keySet()));
        return columns;
    }

    /** Every value that the column can have. */
    public Domain domain(int column) {
        List<Domain> domains =
                boxes.stream().map(box -> box.getOrDefault(column, Domain.ALL)).toList();
        return domains.size() == 1 ? domains.get(0) : Domain.union(domains);
    }

    /** Whether a row lies in one of the boxes. */
    public boolean accepts(List<@Nullable Object> row) {
        return boxes.stream()
                .anyMatch(box ->
                        box.entrySet().stream().allMatch(side -> side.getValue().contains(row.get(side.getKey()))));
    }

    /** Judges rows whose values, column by column, are known to lie within the given domains. */
    public Match test(IntFunction<Domain> bounds) {
        Match result = Match.NONE;
        for (Map<Integer, Domain> box : boxes) {
            Match match = test(box, bounds);
            if (match == Match.ALL) {
                return exact ? Match.ALL : Match.SOME;
            }
            result = match == Match.SOME ? match : result;
        }
        return result;
    }

    private static Match test(Map<Integer, Domain> box, IntFunction<Domain> bounds) {
        Match result = Match.ALL;
        for (Map.Entry<Integer, Domain> entry : box.entrySet()) {
            Domain known = bounds.apply(entry.getKey());
            if (!entry.getValue().overlaps(known)) {
                return Match.NONE;
            }
            result = entry.getValue().containsAll(known) ? result : Match.SOME;
        }
        return result;
    }

    /** The one box around all of them. */
    private Constraint widened() {
        Constraint result = UNKNOWN;
        for (int column : columns()) {
            result = result.and(of(column, domain(column)));
        }
        return result;
    }
}
