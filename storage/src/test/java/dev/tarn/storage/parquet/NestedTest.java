package dev.tarn.storage.parquet;

import static org.apache.parquet.column.Encoding.PLAIN;
import static org.apache.parquet.column.Encoding.RLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.codec.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Structs, arrays and maps pass between Tarn, DuckDB and parquet-java. */
class NestedTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void randomTablesPassBetweenAll(int seed) throws Exception {
        Random random = new Random(seed);
        Table table = RandomTables.nested(random, new int[] {0, 1, 30, 200, 400, 600, 900, 5000}[seed]);
        Path file = table.write(
                folder.resolve("tarn"),
                new ParquetWriteFormat(Compression.SNAPPY, seed % 2 == 0 ? 170 : 9000),
                List.of());
        assertThat(TestScan.columns(file)).isEqualTo(table.columns());
        TestScan.assertReads(file, table, random);

        ParquetJava peer = ParquetJava.read(file);
        peer.toTable(table.columns()).assertSameAs(table);
        Path smallPages = peer.write(
                folder.resolve("java"),
                writer -> writer.withWriterVersion(
                                seed % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                        .withDictionaryPageSize(1000)
                        .withPageRowCountLimit(50));
        TestScan.assertReads(smallPages, table, random);
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.read(table.columns(), file).assertSameAs(table);
            TestScan.assertReads(
                    duckDb.write("FROM read_parquet('" + file + "')", folder.resolve("duckdb")), table, random);
        }
    }

    @Test
    void readsEveryShapeOfListAndMap() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m {
                  repeated int32 bare;
                  optional group two_levels (LIST) { repeated int32 element; }
                  optional group pairs (LIST) { repeated group element { required int32 a; optional int32 b; } }
                  optional group avro (LIST) { repeated group array { required int32 a; } }
                  required group thrift (LIST) { repeated group thrift_tuple { required int32 a; } }
                  optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
                  optional group old_map (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }
                }""");
        Group row = new SimpleGroup(schema).append("bare", 1).append("bare", 2);
        row.addGroup("two_levels").append("element", 3);
        row.addGroup("pairs").addGroup(0).append("a", 4);
        row.addGroup("avro").addGroup(0).append("a", 5);
        row.addGroup("thrift").addGroup(0).append("a", 6);
        row.addGroup("hive").addGroup(0);
        Group map = row.addGroup("old_map");
        for (int value = 0; value < 3; value++) {
            map.addGroup(0).append("k", value % 2).append("v", value);
        }
        Group empty = new SimpleGroup(schema);
        empty.addGroup("thrift");
        Path file = new ParquetJava(schema, List.of(row, empty, row)).write(folder.resolve("old"), writer -> writer);
        assertThat(TestScan.read(file).values().stream()
                        .map(column -> column.subList(1, 3).toString()))
                .containsExactly(
                        "[[], [1, 2]]",
                        "[null, [3]]",
                        "[null, [[4, null]]]",
                        "[null, [[5]]]",
                        "[[], [[6]]]",
                        "[null, [null]]",
                        "[null, [0, 2, 1, 1]]");
    }

    /** No writer at hand still does this, so the pages are put together here. */
    @Test
    void aRowGoesOnOverPages() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { repeated binary x; }");
        ColumnDescriptor column = schema.getColumns().get(0);
        Path file = folder.resolve("pages");
        ParquetProperties properties = ParquetProperties.builder().build();
        try (ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(file), schema, ParquetFileWriter.Mode.CREATE, 0, 0, null, properties)) {
            writer.start();
            writer.startBlock(3);
            writer.startColumn(column, 8, CompressionCodecName.SNAPPY);
            int next = 0;
            for (int[] repetitions : new int[][] {{0, 1}, {1, 1}, {1, 0}, {1, 0}}) {
                ValuesWriter repeated = properties.newRepetitionLevelWriter(column);
                ValuesWriter defined = properties.newDefinitionLevelWriter(column);
                BytesInput values = BytesInput.empty();
                for (int repetition : repetitions) {
                    repeated.writeInteger(repetition);
                    defined.writeInteger(1);
                    values = BytesInput.concat(
                            values, BytesInput.fromInt(1), BytesInput.from(new byte[] {(byte) ('a' + next++)}));
                }
                ByteArrayOutputStream page = new ByteArrayOutputStream();
                BytesInput.concat(repeated.getBytes(), defined.getBytes(), values)
                        .writeAllTo(page);
                writer.writeDataPage(
                        2,
                        page.size(),
                        BytesInput.from(Snappy.compress(page.toByteArray())),
                        Statistics.createStats(column.getPrimitiveType()),
                        1,
                        RLE,
                        RLE,
                        PLAIN);
            }
            writer.endColumn();
            writer.endBlock();
            writer.end(Map.of());
        }
        Table expected = Table.of(Type.array(Type.BINARY), letters("abcde"), letters("fg"), letters("h"));
        for (int seed = 0; seed < 20; seed++) {
            TestScan.assertReads(file, expected, new Random(seed));
        }
    }

    @Test
    void aRowMayHaveManyMoreItemsThanABatch() throws IOException {
        List<Object> items = LongStream.range(0, 40_000)
                .<Object>mapToObj(i -> i % 9 == 0 ? null : Bytes.of("v" + i))
                .toList();
        Table table = Table.of(Type.array(Type.VARCHAR), items, null, items, List.of());
        TestScan.assertReads(table.write(folder.resolve("long")), table, new Random(2));
    }

    @Test
    void nestsTwoHundredDeep() throws IOException {
        Type type = Type.BIGINT;
        Object value = 7L;
        for (int depth = 0; depth < 200; depth++) {
            type = Type.array(type);
            value = Arrays.asList(value, null);
        }
        Table table = Table.of(type, value, null, List.of());
        TestScan.read(table.write(folder.resolve("deep"))).assertSameAs(table);
        Table deeper = Table.of(Type.array(type), List.of());
        assertThatThrownBy(() -> deeper.write(folder.resolve("deeper"))).hasMessageContaining("200 deep");
    }

    private static List<Bytes> letters(String text) {
        return text.chars()
                .mapToObj(letter -> Bytes.of(Character.toString(letter)))
                .toList();
    }
}
