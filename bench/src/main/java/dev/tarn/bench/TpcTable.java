package dev.tarn.bench;

import static dev.tarn.bench.DataSets.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A table of a TPC benchmark, as its generator gives it.
 *
 * @param lines the rows, with a bar after each value and nothing for NULL
 */
record TpcTable(String name, List<Field> fields, Iterable<String> lines) {
    record Field(String name, String type) {}

    /** Has DuckDB write one Parquet file into a folder of the table's name, unless that is there. */
    void generate(Path parent) throws IOException, SQLException {
        Path folder = parent.resolve(name);
        if (Files.exists(folder)) {
            return;
        }
        Path partial = Files.createDirectories(parent.resolve(name + ".partial"));
        Path text = Files.write(partial.resolve("rows.txt"), lines, UTF_8);
        String columns = fields.stream()
                .map(field -> field.name + ": " + quote(field.type))
                .collect(joining(", "));
        try (Connection duckDb = Engines.duckDb()) {
            Engines.execute(
                    duckDb,
                    "COPY (SELECT * EXCLUDE (rest) FROM read_csv(" + quote(text)
                            + ", delim = '|', quote = '', header = false, auto_detect = false, columns = {" + columns
                            + ", rest: 'VARCHAR'})) TO " + quote(partial.resolve("data.parquet")));
        }
        Files.delete(text);
        Files.move(partial, folder);
    }

    /** Makes the generated table known to both engines by its name. */
    void declare(Path parent, Connection tarn, Connection duckDb) throws SQLException {
        Path folder = parent.resolve(name);
        String columns =
                fields.stream().map(field -> field.name + " " + field.type).collect(joining(", "));
        Engines.execute(
                tarn,
                "CREATE EXTERNAL TABLE " + name + " (" + columns + ") STORED AS PARQUET LOCATION " + quote(folder));
        Engines.execute(
                duckDb, "CREATE VIEW " + name + " AS SELECT * FROM read_parquet(" + quote(folder + "/*.parquet") + ")");
    }
}
