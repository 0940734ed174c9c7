package dev.tarn.storage.catalog;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The SQLite table that holds one table's partitions, and the queries that search it. For the keys a, b and c it has
 * indexes on (a, b, c), (b, c, a) and (c, a, b), so any key alone leads one, and so does any run of neighbouring keys.
 * No name or value of a user's enters the SQL: the keys are k0, k1 and so on, and values are parameters.
 */
record KeyIndex(long tableId, int keyCount) {
    /** The most probes that the keys after the first may multiply to. */
    private static final int MAX_PROBES = 10_000;

    /** A query for ids. It has at most two parameters for each key, and one for its limit, however long an IN list is. */
    record Probe(String sql, List<@Nullable Object> parameters) {}

    /** A condition on one key. */
    private record Term(String sql, List<@Nullable Object> parameters) {}

    /** How to search one index: its first keys are probed value by value, and the last of those perhaps range by range. */
    private record Route(int first, int probedKeys, int score) {}

    static String tableName(long tableId) {
        return "partitions_" + tableId;
    }

    String table() {
        return tableName(tableId);
    }

    /** The keys from one on, and round to the one before it. */
    String keys(int first) {
        return IntStream.range(0, keyCount)
                .mapToObj(i -> "k" + (first + i) % keyCount)
                .collect(joining(", "));
    }

    /** An id is never used twice, and a partition's row never changes: one that moves gets a new id. */
    List<String> schema(List<Column> columns) {
        String keys = IntStream.range(0, keyCount)
                .mapToObj(key ->
                        "k" + key + " " + KeyCodec.sqlType(columns.get(key).type()))
                .collect(joining(", "));
        List<String> statements = new ArrayList<>();
        statements.add("CREATE TABLE " + table() + " (id INTEGER PRIMARY KEY AUTOINCREMENT, " + keys
                + ", location TEXT NOT NULL)");
        statements.add("CREATE INDEX " + table() + "_location ON " + table() + " (location)");
        for (int first = 0; first < keyCount; first++) {
            statements.add("CREATE INDEX " + index(first) + " ON " + table() + " (" + keys(first) + ")");
        }
        return statements;
    }

    /** A key's values in order, NULL left out. Each is one step down the index, however many partitions have it. */
    String distinctValues(int key) {
        String least = "SELECT min(k" + key + ") FROM " + table();
        return "WITH RECURSIVE seen(value) AS (" + least + " UNION ALL SELECT (" + least + " WHERE k" + key
                + " > value)"
                + " FROM seen WHERE value IS NOT NULL) SELECT value FROM seen WHERE value IS NOT NULL LIMIT ?";
    }

    /** Together they find each partition in the box once, and perhaps others: a key that is not probed is only bounded. */
    List<Probe> probes(Map<Integer, Domain> box) {
        Route route = IntStream.range(0, keyCount)
                .mapToObj(first -> route(box, first))
                .reduce((best, other) -> other.score > best.score ? other : best)
                .orElseThrow();
        List<Term> conditions = List.of(new Term("1", List.of()));
        for (int i = 0; i < keyCount; i++) {
            int key = (route.first + i) % keyCount;
            Domain domain = box.get(key);
            if (domain != null) {
                conditions = and(conditions, i < route.probedKeys ? terms(key, domain) : List.of(bounds(key, domain)));
            }
        }
        String select = "SELECT id FROM " + table() + " INDEXED BY " + index(route.first) + " WHERE ";
        String order = " ORDER BY " + keys(route.first) + " LIMIT ?";
        return conditions.stream()
                .map(term -> new Probe(select + term.sql + order, term.parameters))
                .toList();
    }

    private String index(int first) {
        return table() + "_k" + first;
    }

    /** A key with listed values counts for more than one with two bounds, and that for more than one with one. */
    private Route route(Map<Integer, Domain> box, int first) {
        long probes = 1;
        int score = 0;
        for (int i = 0; i < keyCount; i++) {
            Domain domain = box.get((first + i) % keyCount);
            if (domain == null) {
                return new Route(first, i, score);
            }
            probes *= domain.ranges().size() + (domain.nullAllowed() ? 1 : 0);
            if (i > 0 && probes > MAX_PROBES) {
                return new Route(first, i, score);
            } else if (!domain.isDiscrete()) {
                Range hull = hull(domain);
                return new Route(first, i + 1, score + (hull.low() == null ? 0 : 1) + (hull.high() == null ? 0 : 1));
            }
            score += 3;
        }
        return new Route(first, keyCount, score);
    }

    private static List<Term> and(List<Term> left, List<Term> right) {
        List<Term> both = new ArrayList<>();
        for (Term first : left) {
            for (Term second : right) {
                List<@Nullable Object> parameters = new ArrayList<>(first.parameters);
                parameters.addAll(second.parameters);
                both.add(new Term(first.sql + " AND " + second.sql, parameters));
            }
        }
        return both;
    }

    private static List<Term> terms(int key, Domain domain) {
        List<Term> terms = new ArrayList<>();
        if (domain.nullAllowed()) {
            terms.add(new Term("k" + key + " IS NULL", List.of()));
        }
        domain.ranges().forEach(range -> terms.add(term(key, range)));
        return terms;
    }

    private static Term bounds(int key, Domain domain) {
        if (domain.ranges().isEmpty()) {
            return new Term("k" + key + " IS NULL", List.of());
        }
        Term hull = term(key, hull(domain));
        return domain.nullAllowed() ? new Term("(k" + key + " IS NULL OR " + hull.sql + ")", hull.parameters) : hull;
    }

    private static Term term(int key, Range range) {
        List<@Nullable Object> parameters = new ArrayList<>();
        StringJoiner sql = new StringJoiner(" AND ").setEmptyValue("k" + key + " IS NOT NULL");
        if (range.low() != null) {
            sql.add("k" + key + (range.isSingleValue() ? " = ?" : range.lowIncluded() ? " >= ?" : " > ?"));
            parameters.add(KeyCodec.encode(range.low()));
        }
        if (range.high() != null && !range.isSingleValue()) {
            sql.add("k" + key + (range.highIncluded() ? " <= ?" : " < ?"));
            parameters.add(KeyCodec.encode(range.high()));
        }
        return new Term(sql.toString(), parameters);
    }

    private static Range hull(Domain domain) {
        Range first = domain.ranges().get(0);
        Range last = domain.ranges().get(domain.ranges().size() - 1);
        return new Range(first.low(), first.lowIncluded(), last.high(), last.highIncluded());
    }
}
