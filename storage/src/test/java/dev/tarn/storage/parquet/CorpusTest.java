package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tarn.core.type.Column;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        List<Column> columns = TestScan.columns(file);
        if (!BEYOND_DUCKDB.contains(name)) {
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

    /** The values are those that the corpus's own page on this file lists. */
    @Test
    void readsSparksFarTimestamps() {
        assertThat(TestScan.read(CORPUS.resolve("int96_from_spark.parquet"))
                        .values()
                        .get(0))
                .containsExactly(
                        1_704_141_296_123_456L,
                        1_704_070_800_000_000L,
                        253_402_225_200_000_000L,
                        1_735_599_600_000_000L,
                        null,
                        9_089_380_393_200_000_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map_no_value",
                "byte_stream_split_extended.gzip",
                "nullable.impala",
                "nonnullable.impala",
                "nested_lists.snappy",
                "nested_maps.snappy",
                "list_columns",
                "null_list",
                "old_list_structure",
                "repeated_no_annotation",
                "repeated_primitive_no_list"
            })
    void agreesWithParquetJava(String name) throws IOException {
        Path file = CORPUS.resolve(name + ".parquet");
        TestScan.assertReads(file, ParquetJava.read(file).toTable(TestScan.columns(file)), new Random(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta_binary_packed",
                "delta_byte_array",
                "delta_encoding_optional_column",
                "delta_encoding_required_column"
            })
    void agreesWithTheExpectedValues(String name) throws IOException {
        Table table = TestScan.read(CORPUS.resolve(name + ".parquet"));
        List<CSVRecord> records = CSVFormat.DEFAULT
                .parse(new StringReader(Files.readString(CORPUS.resolve(name + "_expect.csv"))))
                .getRecords();
        for (int column = 0; column < table.columns().size(); column++) {
            int field = column;
            assertThat(table.values().get(column).stream()
                            .map(value -> Objects.toString(value, ""))
                            .toList())
                    .isEqualTo(records.stream()
                            .skip(1)
                            .map(record -> record.get(field))
                            .toList());
        }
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
