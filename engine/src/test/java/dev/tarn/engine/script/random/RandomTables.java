package dev.tarn.engine.script.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables of several sizes with the same columns. DuckDB queries them in memory, and Tarn the Parquet that it writes. */
public final class RandomTables {
    private static final int GROUP_ROWS = 150;

    /** @param value DuckDB's expression of the row number {@code i} and of {@code h}, a hash of it for this column */
    private record Column(String name, Sort sort, String type, String value) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("id", Sort.INT, "INT", "i"),
            new Column("k", Sort.INT, "BIGINT", "nullif(h % 41, 7)"),
            new Column("n", Sort.INT, "SMALLINT", "if(i // 150 <> 2, nullif(h % 8 - 2, 4), NULL)"),
            new Column("sparse", Sort.LONG, "BIGINT", "nullif(h % 50 - 9, 7) * 1000000007"),
            new Column(
                    "edge",
                    Sort.LONG,
                    "BIGINT",
                    "[0, 1, -1, 2147483648, 9223372036854775807, 9223372036854775806, -9223372036854775808][h % 8]"),
            new Column("price", Sort.DECIMAL, "DECIMAL(9,2)", "nullif(h % 30 - 8, 7) * 0.25"),
            new Column("wide", Sort.DECIMAL, "DECIMAL(30,3)", "(h % 5 - 2) * 18446744073709551.616 + nullif(h % 3, 1)"),
            new Column(
                    "d",
                    Sort.DOUBLE,
                    "DOUBLE",
                    "if(h % 3 = 0 AND i < 450, ['NaN', 'Infinity', '-Infinity', '-0.0'][h % 5]::DOUBLE, h % 23 * 0.25 - 1)"),
            new Column("r", Sort.DOUBLE, "FLOAT", "['NaN', '0.0', '-0.0', '1.5', '2', '-0.25'][h % 7]"),
            new Column(
                    "tag",
                    Sort.TEXT,
                    "STRING",
                    "['', 'a', 'A', 'ab', 'a ', 'é', '😀', 'ｚ', 'a long shared prefix 1', 'a long shared prefix 2'][h % 11]"),
            new Column("name", Sort.TEXT, "STRING", "['n', 'a long shared prefix ', 'n'][h % 4] || i"),
            new Column("flag", Sort.BOOLEAN, "BOOLEAN", "[true, false][h % 3]"),
            new Column("born", Sort.DATE, "DATE", "DATE '2024-01-01' + if(h % 19 = 0, -19724, nullif(i // 9, 3))::INT"),
            new Column(
                    "seen",
                    Sort.TIMESTAMP,
                    "TIMESTAMP",
                    "TIMESTAMP '2024-01-01' + to_microseconds([0, 1, 45000500000, -1][h % 5] + h % 13 * 86400000000)"),
            new Column("items", Sort.ARRAY, "ARRAY<INT>", "[[], [1, 2], [h % 4], [2, NULL, 2], range(h % 5)][h % 6]"),
            new Column(
                    "pair",
                    Sort.STRUCT,
                    "STRUCT<a:INT,b:STRING>",
                    "if(h % 7 > 0, {a: nullif(h % 5, 3), b: ['', 'a', 'eu'][h % 4]}, NULL)"),
            new Column(
                    "events",
                    Sort.EVENTS,
                    "ARRAY<STRUCT<a:INT,b:STRING>>",
                    "[[], [{a: h % 4, b: 'a'}, NULL], [{a: NULL, b: 'eu'}, {a: 2, b: NULL}]][h % 4]"),
            new Column(
                    "attrs",
                    Sort.MAP,
                    "MAP<STRING,INT>",
                    "[MAP {'x': h % 3}, MAP {'y': NULL, 'x': 5}, MAP {'y': h % 7}][h % 4]"),
            new Column("p", Sort.INT, "INT", "[0, 1, 1, 1, 3][h % 6]"));

    private static final List<Term> FIELDS = List.of(new Term("pair.a", Sort.INT), new Term("pair.b", Sort.TEXT));

    /** The largest is large enough for the rules that start at a thousand rows. */
    static final List<Relation> TABLES =
            List.of(table("facts", 1200), table("mid", 160), table("dims", 40), table("tiny", 8), table("one", 1));

    private RandomTables() {}

    /** The statements by which DuckDB fills the tables, and writes them in partitions by {@code p}. */
    public static List<String> forDuckDb() {
        List<String> statements = new ArrayList<>();
        for (Relation table : TABLES) {
            String name = table.sql();
            String values = COLUMNS.stream().map(column -> value(name, column)).collect(joining(", "));
            statements.add(
                    "CREATE TABLE %s AS SELECT %s FROM range(%d) r(i)".formatted(name, values, (int) table.rows()));
            statements.add("COPY %s TO '${lake}/%<s' (FORMAT parquet, PARTITION_BY (p), OVERWRITE)".formatted(name));
            if (table.rows() > GROUP_ROWS) {
                statements.add(inSmallRowGroups(table, 1));
                statements.add(inSmallRowGroups(table, 3));
            }
        }
        return statements;
    }

    public static List<String> forTarn() {
        String columns = COLUMNS.subList(0, COLUMNS.size() - 1).stream()
                .map(column -> column.name + " " + column.type)
                .collect(joining(", "));
        return TABLES.stream()
                .map(table ->
                        "CREATE EXTERNAL TABLE %s (%s) PARTITIONED BY (p INT) STORED AS PARQUET LOCATION '${lake}/%1$s'"
                                .formatted(table.sql(), columns))
                .toList();
    }

    /** DuckDB ends a row group no sooner than a branch of a union, and not at all when it writes partitions. */
    private static String inSmallRowGroups(Relation table, int partition) {
        String branches = IntStream.rangeClosed(0, (int) table.rows() / GROUP_ROWS)
                .mapToObj(group -> "SELECT * EXCLUDE (p) FROM %s WHERE p = %d AND id // %d = %d"
                        .formatted(table.sql(), partition, GROUP_ROWS, group))
                .collect(joining(" UNION ALL "));
        return "COPY (%s) TO '${lake}/%s/p=%d/data_0.parquet' (ROW_GROUP_SIZE 1)"
                .formatted(branches, table.sql(), partition);
    }

    private static String value(String table, Column column) {
        String hash = "(md5_number_lower('%s %s' || i) %% 1000003)::BIGINT".formatted(table, column.name);
        String type = switch (column.sort) {
            case ARRAY -> "INT[]";
            case STRUCT -> "STRUCT(a INT, b STRING)";
            case EVENTS -> "STRUCT(a INT, b STRING)[]";
            case MAP -> "MAP(STRING, INT)";
            default -> column.type;
        };
        return "(%s)::%s AS %s".formatted(column.value.replaceAll("\\bh\\b", hash), type, column.name);
    }

    private static Relation table(String name, int rows) {
        List<Term> columns = Stream.concat(
                        COLUMNS.stream().map(column -> new Term(column.name, column.sort)), FIELDS.stream())
                .toList();
        return new Relation(name, columns, columns.subList(0, 1), rows);
    }
}
