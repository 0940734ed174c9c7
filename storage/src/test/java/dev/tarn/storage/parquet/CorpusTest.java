package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The public files of apache/parquet-testing, which many writers made. */
class CorpusTest {
    private static final Path CORPUS = Path.of("../../shared/corpora/parquet-testing");
    private static final Set<String> BEYOND_DUCKDB =
            Set.of("map_no_value.parquet", "byte_stream_split_extended.gzip.parquet", "int96_from_spark.parquet");

    @BeforeAll
    static void needsTheCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    @TestFactory
    Stream<DynamicTest> agreesWithDuckDb() throws IOException {
        return Files.readAllLines(CORPUS.resolve("rows.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(fields -> DynamicTest.dynamicTest(fields[0], () -> check(fields[0], Long.parseLong(fields[1]))));
    }

    private static void check(String name, long rowCount) throws SQLException {
        Path file = CORPUS.resolve(name);
        assertThat(TestScan.summary(file).rowCount()).as(name).isEqualTo(rowCount);
        List<Column> columns = TestScan.flatColumns(file);
        if (!columns.isEmpty() && !BEYOND_DUCKDB.contains(name)) {
            try (DuckDb duckDb = new DuckDb()) {
                TestScan.assertReads(file, duckDb.read(columns, file), new Random(name.hashCode()));
            } catch (AssertionError e) {
                throw new AssertionError(name + ": " + e.getMessage(), e);
            }
        }
    }

    @Test
    void splitByteStreamsEqualTheirPlainTwins() {
        Table table = TestScan.read(CORPUS.resolve("byte_stream_split_extended.gzip.parquet"));
        assertThat(table.columns()).hasSize(14);
        for (int plain = 0; plain < table.columns().size(); plain += 2) {
            assertThat(table.values().get(plain + 1))
                    .hasSize(200)
                    .isEqualTo(table.values().get(plain));
        }
    }

    @Test
    void readsSparksFarTimestamps() {
        List<Object> values = TestScan.read(CORPUS.resolve("int96_from_spark.parquet"))
                .values()
                .get(0);
        assertThat(values.get(0)).isEqualTo(1_704_141_296_123_456L);
        assertThat(Values.toDateTime((Long) values.get(2)).getYear()).isEqualTo(9999);
        assertThat(values.get(5)).isEqualTo(9_089_380_393_200_000_000L);
    }

    @Test
    void describesNestedColumnsOfOldAndNewWriters() {
        assertThat(schema("list_columns")).isEqualTo("[int64_list ARRAY<BIGINT>, utf8_list ARRAY<VARCHAR>]");
        assertThat(schema("old_list_structure")).isEqualTo("[a ARRAY<ARRAY<INTEGER>>]");
        assertThat(schema("nested_maps.snappy")).startsWith("[a MAP<VARCHAR,MAP<INTEGER,BOOLEAN>>, b INTEGER");
        assertThat(schema("repeated_no_annotation"))
                .isEqualTo("[id INTEGER, phoneNumbers STRUCT<phone:ARRAY<STRUCT<number:BIGINT,kind:VARCHAR>>>]");
    }

    @Test
    void sharesASchemaThatHasAnUnknownLogicalType(@TempDir Path folder) throws IOException {
        Path file = CORPUS.resolve("unknown-logical-type.parquet");
        assertThat(TestScan.summary(Files.copy(file, folder.resolve("a"))).columns())
                .isSameAs(
                        TestScan.summary(Files.copy(file, folder.resolve("b"))).columns());
    }

    private static String schema(String name) {
        return TestScan.summary(CORPUS.resolve(name + ".parquet")).columns().toString();
    }
}
