package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.codec.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriterTest {
    @TempDir
    Path folder;

    @Test
    void recordsThePartitionColumns() throws IOException {
        List<Column> keys = List.of(
                new Column("a=b&ü", Type.VARCHAR),
                new Column("at", Type.TIMESTAMP_TZ),
                new Column("p", Type.decimal(9, 2)));
        Path file = Table.of(Type.BIGINT, 1L).write(folder.resolve("keys"), ParquetWriteFormat.DEFAULT, keys);
        assertThat(Footers.read(file).key_value_metadata)
                .containsExactly(new KeyValue("tarn.partition_columns.v1")
                        .setValue("a%3Db%26%C3%BC=VARCHAR&at=TIMESTAMP_TZ&p=DECIMAL(9,2)"));
        assertThat(TestScan.summary(file).partitionColumns()).isEqualTo(keys);

        for (String unknown : List.of("", "a", "a=BLOB", "a=ARRAY", "a=DECIMAL", "a=DECIMAL(99,0)", "%=DATE")) {
            Path edited = Footers.edit(
                    file, footer -> footer.key_value_metadata.get(0).setValue(unknown));
            assertThat(TestScan.summary(edited).partitionColumns()).as(unknown).isEmpty();
        }
    }

    @Test
    void usesADictionaryWhereItPays() throws IOException {
        Random random = new Random(1);
        assertThat(encodings(Type.VARCHAR, row -> Bytes.of("/" + random.nextInt(5000))))
                .contains(Encoding.RLE_DICTIONARY);
        assertThat(encodings(Type.DOUBLE, row -> Math.floor(row / 100.0))).contains(Encoding.RLE_DICTIONARY);
        assertThat(encodings(Type.VARCHAR, row -> Bytes.of("/" + row))).containsExactly(Encoding.RLE, Encoding.PLAIN);
        assertThat(encodings(Type.BIGINT, row -> (long) row))
                .containsExactly(Encoding.RLE, Encoding.DELTA_BINARY_PACKED);
    }

    @Test
    void longStringsDoNotMakeHugePages() throws IOException {
        Table table = table(Type.VARCHAR, 50, row -> row % 7 == 0 ? null : Bytes.of((row + ",").repeat(30_000)));
        Path file = table.write(folder.resolve("long"));
        TestScan.assertReads(file, table, new Random(1));
        try (ParquetFileReader reader = ParquetJava.open(file)) {
            PageReader pages = reader.readNextRowGroup()
                    .getPageReader(
                            reader.getFileMetaData().getSchema().getColumns().get(0));
            int count = 0;
            for (DataPage page = pages.readPage(); page != null; page = pages.readPage(), count++) {
                assertThat(page.getUncompressedSize()).isLessThan(1_200_000);
            }
            assertThat(count).isEqualTo(4);
        }
    }

    @Test
    void refusesWhatItCannotWrite() {
        assertThatThrownBy(() -> Table.of(Type.INTERVAL_YEAR_MONTH, 1L).write(folder.resolve("interval")))
                .hasMessageContaining("x INTERVAL YEAR TO MONTH");
        assertThatThrownBy(() -> Compression.parse("brotli")).hasMessageContainingAll("'brotli'", "zstd");
    }

    private List<Encoding> encodings(Type type, IntFunction<Object> value) throws IOException {
        return Footers.firstChunk(Footers.read(table(type, 30_000, value).write(folder.resolve("column")))).encodings;
    }

    private static Table table(Type type, int rowCount, IntFunction<Object> value) {
        return Table.of(type, IntStream.range(0, rowCount).mapToObj(value).toArray());
    }
}
