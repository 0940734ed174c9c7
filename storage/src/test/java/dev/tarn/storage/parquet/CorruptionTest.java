package dev.tarn.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code -ea} a stray access to memory fails, so these tests see what would otherwise be a crash. */
class CorruptionTest {
    private static final int TRIALS = Integer.getInteger("tarn.trials", 250);

    @TempDir
    Path folder;

    /** The pages have no checksums, so that the damage reaches the decoders. */
    @ParameterizedTest
    @CsvSource({
        "UNCOMPRESSED, PARQUET_1_0",
        "UNCOMPRESSED, PARQUET_2_0",
        "SNAPPY, PARQUET_1_0",
        "ZSTD, PARQUET_2_0",
        "GZIP, PARQUET_1_0",
        "LZ4_RAW, PARQUET_2_0"
    })
    void damageGivesRowsOrOneErrorThatNamesTheFile(CompressionCodecName codec, WriterVersion version) throws Exception {
        Random random = new Random((codec.name() + version.name()).hashCode());
        damage(RandomTables.of(random, 120), codec, version, random, "flat");
        damage(RandomTables.nested(random, 40), codec, version, random, "nested");
    }

    private void damage(Table table, CompressionCodecName codec, WriterVersion version, Random random, String name)
            throws IOException {
        byte[] sound = Files.readAllBytes(ParquetJava.read(table.write(folder.resolve("tarn")))
                .write(
                        folder.resolve(name),
                        writer -> writer.withCompressionCodec(codec)
                                .withWriterVersion(version)
                                .withByteStreamSplitEncoding(version == WriterVersion.PARQUET_2_0)
                                .withPageWriteChecksumEnabled(false)));
        int errors = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            byte[] damaged = sound.clone();
            for (int flips = 1 + random.nextInt(6); flips > 0; flips--) {
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            }
            Path file = Files.write(folder.resolve(name + trial), damaged);
            TestScan scan = new TestScan.Collector(table.columns());
            try {
                scan.run(TestScan.FILES, TestScan.entry(file), Batch.CAPACITY);
            } catch (TarnException e) {
                assertThat(e).hasMessageContaining(file.toString());
                errors++;
            }
            assertThat(scan.budget.peak()).isLessThan(8 << 20);
            Files.delete(file);
        }
        assertThat(errors).isGreaterThan(TRIALS / 10);
    }

    @Test
    void everyTruncationIsAnError() throws IOException {
        byte[] sound = Files.readAllBytes(numbers());
        for (int length = 0; length < sound.length; length++) {
            assertCorrupt(Files.write(folder.resolve("cut" + length), Arrays.copyOf(sound, length)), "");
        }
    }

    @Test
    void checksumsCatchAChangedValue() throws IOException {
        Path file = numbers();
        byte[] bytes = Files.readAllBytes(file);
        bytes[(int) Footers.firstChunk(Footers.read(file)).total_compressed_size + 3] ^= 1;
        assertCorrupt(Files.write(folder.resolve("changed"), bytes), "checksum");
    }

    @Test
    void footersThatLieAreRefused() throws IOException {
        assertCorrupt(footer -> footer.row_groups.get(0).setNum_rows(1L << 60), "fewer values");
        assertCorrupt(footer -> footer.row_groups.get(0).setNum_rows(-1), "impossible number of rows");
        assertCorrupt(footer -> footer.row_groups.get(0).columns.clear(), "does not match the schema");
        assertCorrupt(footer -> Footers.firstChunk(footer).setData_page_offset(Long.MAX_VALUE), "lies outside");
        assertCorrupt(footer -> Footers.firstChunk(footer).setTotal_compressed_size(Long.MAX_VALUE), "lies outside");
        assertCorrupt(footer -> footer.schema.get(0).setNum_children(Integer.MAX_VALUE), "ends early");
        assertCorrupt(
                footer -> footer.schema.addAll(1, Collections.nCopies(5000, new SchemaElement("s").setNum_children(1))),
                "200 deep");
        assertCorrupt(
                footer -> {
                    footer.row_groups.get(0).setNum_rows(4);
                    Footers.firstChunk(footer).setNum_values(4);
                },
                "ends before its last row");
    }

    @Test
    void aFooterOfEndlessNestingIsAnError() throws IOException {
        // Each byte opens a structure in a field that nobody knows.
        byte[] bytes = new byte[1 << 20];
        Arrays.fill(bytes, (byte) 0xFC);
        System.arraycopy(Footers.littleEndian(0x31524150L << 32 | (bytes.length - 12)), 0, bytes, bytes.length - 8, 8);
        assertCorrupt(Files.write(folder.resolve("deep"), bytes), "cannot be parsed");
    }

    @Test
    void refusesLzoAndBrotliByName() throws IOException {
        for (CompressionCodec codec : List.of(CompressionCodec.LZO, CompressionCodec.BROTLI)) {
            Path file =
                    Footers.edit(numbers(), footer -> Footers.firstChunk(footer).setCodec(codec));
            assertFails(file, ErrorCode.NOT_SUPPORTED, codec.name());
        }
    }

    @Test
    void refusesEncryptedFiles() throws IOException {
        byte[] bytes = Files.readAllBytes(numbers());
        bytes[bytes.length - 1] = 'E';
        assertFails(Files.write(folder.resolve("footer"), bytes), ErrorCode.NOT_SUPPORTED, "encrypted");
        Path columns = Footers.edit(
                numbers(), footer -> footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())));
        assertFails(columns, ErrorCode.NOT_SUPPORTED, "encrypted");
    }

    private Path numbers() throws IOException {
        return Table.of(Type.BIGINT, 1L, 20L, 300L).write(folder.resolve("numbers"));
    }

    private void assertCorrupt(Consumer<FileMetaData> lie, String problem) throws IOException {
        assertCorrupt(Footers.edit(numbers(), lie), problem);
    }

    private static void assertCorrupt(Path file, String problem) {
        assertFails(file, ErrorCode.CORRUPT_FILE, problem);
    }

    private static void assertFails(Path file, ErrorCode code, String problem) {
        assertThatThrownBy(() -> TestScan.read(List.of(new Column("x", Type.BIGINT)), file))
                .hasMessageContainingAll(file.toString(), problem)
                .hasFieldOrPropertyWithValue("code", code);
    }
}
