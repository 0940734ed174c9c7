package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.codec.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables pass between Tarn, DuckDB and parquet-java, in both directions. */
class PeersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void allReadWhatTarnWrites(int seed) throws Exception {
        Random random = new Random(seed);
        int rowCount = new int[] {0, 1, 9, 65, 257, 300, 1000, 2500, 5000, 17_000}[seed];
        Table table = RandomTables.of(random, rowCount);
        ParquetWriteFormat format = new ParquetWriteFormat(
                List.of(Compression.values()).get((seed + 1) % 5), seed % 2 == 0 ? 1 + rowCount / 3 : rowCount);
        Path file = table.write(folder.resolve("tarn"), format, List.of());

        assertThat(TestScan.summary(file))
                .isEqualTo(new FileSummary(table.columns(), rowCount, List.of(), table.columnsOfNulls()));
        TestScan.assertReads(file, table, random);
        ParquetJava.read(file).toTable(table.columns()).assertSameAs(table);
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.read(table.columns(), file).assertSameAs(table);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ", COMPRESSION zstd, PARQUET_VERSION V2",
                ", COMPRESSION gzip, ROW_GROUP_SIZE 2048",
                ", COMPRESSION lz4_raw, PARQUET_VERSION V2, ROW_GROUP_SIZE 2048"
            })
    void readsWhatDuckDbWrites(String options) throws Exception {
        Random random = new Random(options.hashCode());
        Path source = RandomTables.of(random, 5000).write(folder.resolve("tarn"));
        try (DuckDb duckDb = new DuckDb()) {
            Path file = duckDb.write("FROM read_parquet('" + source + "')", folder.resolve("duckdb"), options);
            TestScan.assertReads(file, duckDb.read(TestScan.columns(source), file), random);
        }
    }

    /** Small pages and a small dictionary make batches span pages, and dictionaries end in the middle of a chunk. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void readsWhatParquetJavaWrites(int seed) throws Exception {
        Random random = new Random(100 + seed);
        Path source = RandomTables.of(random, 3000).write(folder.resolve("tarn"));
        Path file = ParquetJava.read(source)
                .write(
                        folder.resolve("java"),
                        writer -> writer.withWriterVersion(
                                        seed % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                                .withCompressionCodec(
                                        seed / 2 % 2 == 0
                                                ? CompressionCodecName.UNCOMPRESSED
                                                : CompressionCodecName.SNAPPY)
                                .withByteStreamSplitEncoding(seed >= 4)
                                .withDictionaryPageSize(2000)
                                .withPageRowCountLimit(150 + 90 * seed));
        List<Column> columns = TestScan.columns(source);
        TestScan.assertReads(file, ParquetJava.read(file).toTable(columns), random);
    }

    @Test
    void readsTheTypesThatOnlyOthersWrite() throws Exception {
        try (DuckDb duckDb = new DuckDb()) {
            Path file = duckDb.write("""
                    SELECT (255 - i % 256)::UTINYINT u8, (65535 - i)::USMALLINT u16, (4294967295 - i * 999)::UINTEGER u32,
                        (18446744073709551615 - i * 1234567890123)::UBIGINT u64, md5(i::VARCHAR)::UUID id,
                        ['a', 'b'][1 + i % 2]::ENUM('b', 'a') choice, make_timestamp(i * 1000)::TIMESTAMP_MS millis,
                        make_timestamp_ns(i * 1000000000 + 499) nanos, (i - 500)::DECIMAL(4, 1) small
                    FROM range(1000) t(i)
                    """, folder.resolve("types"));
            List<Column> columns = TestScan.columns(file);
            assertThat(columns)
                    .hasToString("[u8 SMALLINT, u16 INTEGER, u32 BIGINT, u64 DECIMAL(20,0), id VARCHAR, choice VARCHAR,"
                            + " millis TIMESTAMP, nanos TIMESTAMP, small DECIMAL(4,1)]");
            TestScan.assertReads(file, duckDb.read(columns, file), new Random(1));
        }
    }

    @Test
    void parquetJavaTrustsTheStatistics() throws Exception {
        Path file = Table.of(Type.VARCHAR, Bytes.of("é"), null, Bytes.of("a")).write(folder.resolve("text"));
        try (ParquetFileReader reader = ParquetJava.open(file)) {
            assertThat(reader.getRowGroups().get(0).getColumns().get(0).getStatistics())
                    .hasToString("min: a, max: é, num_nulls: 1");
        }
    }
}
