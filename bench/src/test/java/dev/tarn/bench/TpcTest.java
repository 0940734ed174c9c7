package dev.tarn.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The queries of TPC-H and TPC-DS give DuckDB's answers. */
class TpcTest {
    @TempDir
    Path folder;

    private Connection tarn;
    private Connection duckDb;

    @BeforeEach
    void connect() throws SQLException {
        tarn = Engines.tarn();
        duckDb = Engines.duckDb();
    }

    @AfterEach
    void close() throws SQLException {
        duckDb.close();
        tarn.close();
    }

    @TestFactory
    Stream<DynamicTest> tpch() throws IOException, SQLException {
        return compare(Tpch.prepare(folder, 0.01, tarn, duckDb), Set.of());
    }

    @TestFactory
    Stream<DynamicTest> tpcds() throws IOException, SQLException {
        Map<String, String> queries = Tpcds.prepare(folder, Tpcds.SCALE, tarn, duckDb);
        assertThat(queries).hasSize(103 + Tpcds.WIDENINGS.size());
        return compare(queries, Tpcds.WIDENINGS.keySet());
    }

    private Stream<DynamicTest> compare(Map<String, String> queries, Set<String> mayBeEmpty) {
        return queries.entrySet().stream()
                .map(query -> dynamicTest(query.getKey(), () -> {
                    String sql = withoutTies(query.getValue());
                    Answer expected = Answer.of(duckDb, sql);

                    if (!mayBeEmpty.contains(query.getKey())) {
                        assertThat(expected.values())
                                .as("%s has rows", query.getKey())
                                .isNotEmpty();
                    }
                    assertThat(Answer.of(tarn, sql))
                            .as(query.getKey())
                            .matches(answer -> answer.agreesWith(expected), expected.toString());
                }));
    }

    /** Orders by every output column after the query's own keys, so that only one answer is right. */
    private String withoutTies(String sql) throws SQLException {
        try (PreparedStatement statement = duckDb.prepareStatement(sql)) {
            String columns = IntStream.rangeClosed(1, statement.getMetaData().getColumnCount())
                    .mapToObj(String::valueOf)
                    .collect(joining(", "));
            String outer = sql;
            while (outer.contains("(")) {
                outer = outer.replaceAll("\\([^()]*\\)", "");
            }
            String keys = (outer.contains("ORDER BY") ? ", " : " ORDER BY ") + columns + " ";
            return sql.strip().replaceFirst("(LIMIT \\d+)?$", keys + "$1");
        }
    }
}
