package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables of TPC-DS from Trino's port of its generator, and its queries from Spark's tests. */
final class Tpcds {
    static final double SCALE = 0.1;

    private static final int QUERIES = 99;

    /** A change to the texts that both engines get, for where their dialects or Spark's differ. */
    record Rewrite(String pattern, String replacement) {
        String applyTo(String sql) {
            return sql.replaceAll(pattern, replacement);
        }
    }

    private static final List<Rewrite> REWRITES = List.of(
            // Spark's syntax.
            new Rewrite("`", "\""),
            new Rewrite("(?i)interval (\\d+) days?", "INTERVAL '$1' DAY"),
            // DuckDB reserves the word.
            new Rewrite("\\) at,", ") am,"),
            // The generator has the column's name from a later version of the specification.
            new Rewrite("c_last_review_date\\b", "c_last_review_date_sk"),
            // In Trino's dialect a quotient or an average of exact numbers is exact, and in DuckDB's a DOUBLE.
            new Rewrite("/(?!\\w*')", " * 1e0 / "),
            new Rewrite("(?i)\\bavg\\s*\\(", "avg(1e0 * "),
            // Trino's concat is NULL if any part is, and DuckDB's skips that part.
            new Rewrite("concat\\(c_last_name, ', ', c_first_name\\)", "c_last_name || ', ' || c_first_name"));

    /** For each query whose constants match no row at this scale, a change that gives a variant with rows. */
    static final Map<String, Rewrite> WIDENINGS = Map.ofEntries(
            widening("q8", "count\\(\\*\\) > 10|substr\\(s_zip.*2\\)", "true"),
            widening("q23b", "count\\(\\*\\) > 4", "count(*) > 1"),
            widening("q24b", "= 'chiffon'", "<> 'chiffon'"),
            widening("q25", "d\\d.d_(moy|year) (= \\d+|BETWEEN 4 AND 10)", "true"),
            widening("q37", "i_manufact_id IN", "i_manufact_id NOT IN"),
            widening("q39b", "> 1.5", "> 1.1"),
            widening("q41", "738 AND 738", "1 AND 960"),
            widening("q44", "ss_store_sk = 4", "ss_store_sk = 2"),
            widening("q54", "i_c\\w+ = '\\w+'|ca_county = s_county", "true"),
            widening(
                    "q64",
                    "i_color IN \\(.*\\)|i_current_price BETWEEN [\\d +]+ AND [\\d +]*\\d|cs1.store_\\w+ = cs2.store_\\w+",
                    "true"),
            widening("q65", "<= 0.1", "<= 0.5"),
            widening("q78", "> 0 AND coalesce", "> 0 OR coalesce"),
            widening("q82", "i_manufact_id IN", "i_manufact_id NOT IN"),
            widening("q84", "= 'Edgewood'", "<> 'Edgewood'"),
            widening("q85", "ca_state IN \\(.*\\)|cd1.cd_\\w+ = ('[\\w ]+'|cd2.\\w+)", "true"),
            widening("q91", "ca_gmt_offset = -7|d_moy = 11", "true"),
            widening("q93", "= 'reason 28'", "<> 'reason 28'"));

    private Tpcds() {}

    /** Generates what the folder lacks, declares it to both engines, and returns the queries by their names. */
    static Map<String, String> prepare(Path folder, double scale, Connection tarn, Connection duckDb)
            throws IOException, SQLException {
        for (Table generator : Table.getBaseTables()) {
            if (generator != Table.DBGEN_VERSION) {
                TpcTable table = table(
                        generator, Session.getDefaultSession().withScale(scale).withTable(generator));
                table.generate(folder);
                table.declare(folder, tarn, duckDb);
            }
        }
        Map<String, String> queries = new LinkedHashMap<>();
        for (int number = 1; number <= QUERIES; number++) {
            for (String name : List.of("q" + number, "q" + number + "a", "q" + number + "b")) {
                try (InputStream resource = Tpcds.class.getResourceAsStream("/tpcds/" + name + ".sql")) {
                    if (resource != null) {
                        queries.put(name, rewritten(new String(resource.readAllBytes(), UTF_8)));
                    }
                }
            }
        }
        WIDENINGS.forEach((name, rewrite) -> queries.put(name + "-widened", rewrite.applyTo(queries.get(name))));
        return queries;
    }

    private static Map.Entry<String, Rewrite> widening(String name, String pattern, String replacement) {
        return Map.entry(name, new Rewrite(pattern, replacement));
    }

    private static String rewritten(String text) {
        String sql = text;
        for (Rewrite rewrite : REWRITES) {
            sql = rewrite.applyTo(sql);
        }
        return sql;
    }

    private static TpcTable table(Table generator, Session session) {
        return new TpcTable(
                generator.getName(),
                Arrays.stream(generator.getColumns())
                        .map(column -> new TpcTable.Field(column.getName(), type(column.getType())))
                        .toList(),
                () -> Iterables.transform(Results.constructResults(generator, session), rows -> line(rows.get(0)))
                        .iterator());
    }

    private static String line(List<String> values) {
        StringBuilder line = new StringBuilder();
        values.forEach(value -> line.append(value == null ? "" : value).append('|'));
        return line.toString();
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER, DATE, TIME -> type.getBase().name();
            case DECIMAL ->
                "DECIMAL(" + type.getPrecision().orElseThrow() + ", "
                        + type.getScale().orElseThrow() + ")";
            case CHAR, VARCHAR -> "VARCHAR";
        };
    }
}
