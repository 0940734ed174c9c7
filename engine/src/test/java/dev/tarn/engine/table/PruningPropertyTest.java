package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * For random trees and filters, every way to read a tree gives, pruned and unpruned, the rows that a plain evaluation in
 * Java selects.
 */
class PruningPropertyTest extends LakeTest {
    private static final List<String> WORDS = List.of("ash", "aspen", "b", "birch", "yew");
    private static final LocalDate FIRST_DAY = LocalDate.of(2030, 12, 29);
    private static final int NUMBERS = 13;
    private static final int DAYS = 6;
    private static final int FILTERS = 12;

    private record Row(int id, Integer n, String w, LocalDate d) {}

    /** The function gives null for SQL's unknown. */
    private record Condition(String sql, Function<Row, Boolean> truth) {}

    private Random random;

    @Test
    void overProjections() {
        for (int seed = 0; seed < 10; seed++) {
            random = new Random(seed);
            int low = random.nextInt(4) - 3;
            int high = pick(List.of(6, 9, 2_000_000));
            int interval = 1 + random.nextInt(2);
            String format = pick(List.of("yyyy-MM-dd", "yyyy/MM/dd", "ddMMyyyy", "MM/dd/yyyy"));
            DateTimeFormatter dates = DateTimeFormatter.ofPattern(format);
            LocalDate start = FIRST_DAY.plusDays(random.nextInt(2));
            boolean injected = random.nextBoolean();
            String template = "p" + seed + pick(List.of("/${n}/${w}/${d}", "/${d}/x/${w}_${n}", "/w=${w}/${d}/n${n}"));
            List<Row> rows = randomRows(false);
            rows.forEach(row -> write(
                    template.replace("${n}", "" + row.n).replace("${w}", row.w).replace("${d}", dates.format(row.d))
                            + "/" + row.id,
                    row.id + "\n"));
            run("""
                    CREATE EXTERNAL TABLE p%d (id INT) PARTITIONED BY (n INT, w STRING, d DATE) LOCATION '.' TBLPROPERTIES (
                    'projection.enabled'='true', 'storage.location.template'='%s',
                    'projection.n.type'='integer', 'projection.n.range'='%d,%d', 'projection.n.interval'='%d',
                    'projection.d.type'='date', 'projection.d.format'='%s', 'projection.d.range'='%s,NOW', %s)
                    """.formatted(
                            seed,
                            template,
                            low,
                            high,
                            interval,
                            format,
                            dates.format(start),
                            injected
                                    ? "'projection.w.type'='injected', 'projection.w.miss'='list'"
                                    : "'projection.w.type'='enum', 'projection.w.values'='yew,ash,b,birch'"));

            check(
                    "p" + seed,
                    rows.stream()
                            .filter(row -> row.n >= low && row.n <= high && (row.n - low) % interval == 0)
                            .filter(row -> !row.d.isBefore(start) && (injected || !row.w.equals("aspen")))
                            .toList());
        }
    }

    @Test
    void overDiscoveredTreesAndGlobs() {
        for (int seed = 0; seed < 5; seed++) {
            random = new Random(seed);
            String root = "d" + seed;
            List<Row> rows = randomRows(true);
            for (Row row : rows) {
                String path = root + "/w=" + name(row.w) + "/n=" + name(row.n) + "/D=" + name(row.d);
                write(path + "/" + row.id + ".csv", "id\n" + row.id + "\n");
            }
            run("CREATE EXTERNAL TABLE " + root + " (id INT) PARTITIONED BY (w STRING, n INT, d DATE) LOCATION '" + root
                    + "'");

            check(root, rows);
            check("read_csv('" + root + pick(List.of("", "/**/*.csv", "/*/*/*/*")) + "')", rows);
            check(
                    "read_csv('" + root + "/w=[ab]*/**/?.csv', hive_types = {'n': 'INT', 'd': 'DATE'})",
                    rows.stream()
                            .filter(row -> row.id < 10 && row.w != null && !row.w.equals("yew"))
                            .toList());
        }
    }

    @Test
    void overRegisteredPartitions() {
        for (int seed = 0; seed < 5; seed++) {
            random = new Random(seed);
            String table = "r" + seed;
            List<Row> rows = randomRows(true);
            StringBuilder add = new StringBuilder("ALTER TABLE " + table + " ADD IF NOT EXISTS");
            String partition = " PARTITION (w = '%s', n = '%s', d = '%s') LOCATION '%s'";
            for (Row row : rows) {
                String path = table + "/" + row.d + "_" + row.n + "_" + row.w;
                write(path + "/" + row.id, row.id + "\n");
                add.append(partition.formatted(name(row.w), name(row.n), name(row.d), path));
            }
            // Among many partitions, a function of a key is judged on the key's values first.
            for (int empty = 0; empty < seed * 100; empty++) {
                add.append(partition.formatted(pick(WORDS), 100 + empty, day(), "nowhere"));
            }
            run("CREATE EXTERNAL TABLE " + table
                    + " (id INT) PARTITIONED BY (w STRING, n INT, d DATE) LOCATION 'nowhere'; " + add);

            check(table, rows);
        }
    }

    @Test
    void overRowGroups() {
        for (int seed = 0; seed < 3; seed++) {
            random = new Random(seed);
            List<Row> rows = randomRows(true);
            String values = rows.stream()
                    .map(row -> "(%d, %d, %s, %s)".formatted(row.id, row.n, literal(row.w), literal(row.d)))
                    .collect(Collectors.joining(", "));
            run(
                    "COPY (SELECT * FROM (VALUES %s) v(id, n, w, d) ORDER BY n, id) TO 'g%d' (PARTITION_BY (w), ROW_GROUP_SIZE 2)"
                            .formatted(values, seed));

            check("read_parquet('g" + seed + "')", rows);
        }
    }

    private void check(String source, List<Row> rows) {
        for (int i = 0; i < FILTERS; i++) {
            Condition condition = condition(3);
            String query = "SELECT id, n, w, d FROM " + source + " WHERE " + condition.sql + " ORDER BY id";
            List<String> expected = rows.stream()
                    .filter(row -> Boolean.TRUE.equals(condition.truth.apply(row)))
                    .map(row -> row.id + " " + row.n + " " + row.w + " " + row.d)
                    .toList();

            assertThat(rows(query)).as(query).isEqualTo(expected);
            assertThat(rows("/*+ debug_pruning=false */ " + query))
                    .as("unpruned " + query)
                    .isEqualTo(expected);
        }
    }

    private List<Row> randomRows(boolean withNulls) {
        return IntStream.range(0, 40)
                .mapToObj(id -> new Row(
                        id, orNull(number(), withNulls), orNull(pick(WORDS), withNulls), orNull(day(), withNulls)))
                .toList();
    }

    private Condition condition(int depth) {
        int n = number();
        int other = number();
        String word = pick(WORDS);
        String prefix = word.substring(0, 1 + random.nextInt(word.length()));
        return switch (random.nextInt(depth == 0 ? 12 : 24)) {
            case 0 -> comparison("n", Row::n, n);
            case 1 -> comparison("w", Row::w, prefix);
            case 2 -> comparison("d", Row::d, day());
            case 3 -> comparison("id", Row::id, 4 * n);
            case 4 -> comparison("n * 2 + id", row -> row.n == null ? null : (Integer) (row.n * 2 + row.id), 20);
            case 5 -> comparison("day(d)", row -> row.d == null ? null : (Integer) row.d.getDayOfMonth(), 3);
            case 6 -> strict("n > " + n + " + 0.5", Row::n, value -> value > n);
            case 7 -> strict("n IN (" + n + ", " + other + ")", Row::n, value -> value == n || value == other);
            case 8 -> strict("w LIKE '" + prefix + "%'", Row::w, value -> value.startsWith(prefix));
            case 9 -> strict("w LIKE '%h'", Row::w, value -> value.endsWith("h"));
            case 10 -> new Condition("n IS NULL", row -> row.n == null);
            case 11 -> new Condition("w IS DISTINCT FROM '" + word + "'", row -> !word.equals(row.w));
            case 12, 13, 14 -> {
                Condition inner = condition(depth - 1);
                yield strict("NOT (" + inner.sql + ")", inner.truth, value -> !value);
            }
            default -> junction(condition(depth - 1), condition(depth - 1), random.nextBoolean());
        };
    }

    private <T extends Comparable<? super T>> Condition comparison(String subject, Function<Row, T> value, T bound) {
        String operator = pick(List.of("=", "<>", "<", "<=", ">", ">="));
        return strict(subject + " " + operator + " " + literal(bound), value, actual -> {
            int order = actual.compareTo(bound);
            return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        });
    }

    /** Unknown where the operand is. */
    private static <T> Condition strict(String sql, Function<Row, T> operand, Function<T, Boolean> test) {
        return new Condition(sql, operand.andThen(value -> value == null ? null : test.apply(value)));
    }

    private static Condition junction(Condition left, Condition right, Boolean or) {
        return new Condition("(" + left.sql + (or ? ") OR (" : ") AND (") + right.sql + ")", row -> {
            List<Boolean> sides = Arrays.asList(left.truth.apply(row), right.truth.apply(row));
            if (sides.contains(or)) {
                return or;
            }
            return sides.contains(null) ? null : (Boolean) !or;
        });
    }

    private static String literal(Object value) {
        if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        }
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }

    private static String name(Object value) {
        return value == null ? "__HIVE_DEFAULT_PARTITION__" : value.toString();
    }

    private int number() {
        return random.nextInt(NUMBERS) - 2;
    }

    private LocalDate day() {
        return FIRST_DAY.plusDays(random.nextInt(DAYS));
    }

    private <T> T orNull(T value, boolean allowed) {
        return allowed && random.nextInt(8) == 0 ? null : value;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
