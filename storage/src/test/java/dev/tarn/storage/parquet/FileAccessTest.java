package dev.tarn.storage.parquet;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.InputFile;
import dev.tarn.storage.parquet.codec.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a scan reads, keeps and remembers. */
class FileAccessTest {
    private static final List<Column> NUMBERS = List.of(new Column("x", Type.BIGINT));

    private final CountedFiles files = new CountedFiles();
    private final Selection selection = new Selection();

    @TempDir
    Path folder;

    @Test
    void aSmallFileTakesOneReadAndACountNoneOnceItIsKnown() throws IOException {
        Path file = numbers("small", 200, 50);
        scan(NUMBERS, file, (loader, rows) -> loader.load(0, selection.selectAll(rows)));
        assertThat(files.reads).isEqualTo(1);

        int[] count = {0};
        scan(List.of(), file, (loader, rows) -> count[0] += rows);
        assertThat(count[0]).isEqualTo(200);
        assertThat(files.reads).isEqualTo(1);
    }

    @Test
    void pagesWithoutASelectedRowAreMostlyNotRead() throws IOException {
        Path file = numbers("large", 200_000, 200_000);
        int[] seen = {0};
        scan(NUMBERS, file, (loader, rows) -> {
            seen[0] += rows;
            if (seen[0] == 200_000) {
                loader.load(0, selection.selectAll(rows));
            }
        });
        assertThat(files.bytes).isLessThan(Files.size(file) / 2);
    }

    @Test
    void memoryFollowsThePageAndNotTheRowGroup() throws IOException {
        Path file = numbers("large", 200_000, 200_000);
        TestScan scan = scan(NUMBERS, file, (loader, rows) -> loader.load(0, selection.selectAll(rows)));
        assertThat(scan.budget.peak()).isLessThan(Files.size(file) / 2);
    }

    @Test
    void forksRowGroupsAndClosesTheFileHoweverASplitEnds() throws IOException {
        Path file = numbers("large", 100_000, 20_000);
        assertThat(scan(NUMBERS, file, (loader, rows) -> loader.load(0, selection.selectAll(rows))).splits)
                .hasSize(3);
        ArithmeticException stop = new ArithmeticException();
        assertThatThrownBy(() -> scan(NUMBERS, file, (loader, rows) -> {
                    loader.load(0, selection.selectAll(rows));
                    throw stop;
                }))
                .isSameAs(stop);
        assertThat(files.open).isZero();
    }

    @Test
    void aChunkHasOneDictionaryWithNullOnlyIfNeeded() throws IOException {
        Object[] values = LongStream.range(0, 40_000)
                .mapToObj(i -> i == 39_999 ? null : Bytes.of("v" + i % 3))
                .toArray();
        Path file = Table.of(Type.VARCHAR, values).write(folder.resolve("words"), groupsOf(20_000), List.of());
        Set<Dictionary> dictionaries = new HashSet<>();
        scan(
                TestScan.columns(file),
                file,
                (loader, rows) ->
                        dictionaries.add(((DictionaryVector) loader.load(0, selection.selectAll(rows))).dictionary()));
        assertThat(dictionaries).extracting(Dictionary::size).containsExactlyInAnyOrder(3, 4);
    }

    @Test
    void filesOfOneSchemaShareIt() throws IOException {
        assertThat(TestScan.summary(numbers("a", 1, 1)).columns())
                .isSameAs(TestScan.summary(numbers("b", 2, 1)).columns());
    }

    @ParameterizedTest
    @CsvSource({"10, 11", "10, 9", "20000, 20001", "20000, 5", "5, 20000"})
    void aReplacedFileIsNeverReadWithTheOldFooter(int rowsBefore, int rowsAfter) throws IOException {
        for (boolean cached : new boolean[] {false, true}) {
            Path file = numbers("file" + cached, rowsBefore, rowsBefore);
            Entry listed = TestScan.entry(file);
            assertThat(listed.size()).isEqualTo(Files.size(file));
            if (cached) {
                assertThat(TestScan.summary(file).rowCount()).isEqualTo(rowsBefore);
            }
            Files.move(numbers("new", rowsAfter, rowsAfter), file, REPLACE_EXISTING);

            assertThatThrownBy(() -> new TestScan.Collector(NUMBERS).run(files, listed, Batch.CAPACITY))
                    .hasMessageContaining(file.toString())
                    .hasFieldOrPropertyWithValue("code", ErrorCode.CONCURRENT_WRITE);
            assertThat(files.open).isZero();
            assertThat(TestScan.read(file).rowCount()).isEqualTo(rowsAfter);
        }
    }

    private Path numbers(String name, int rowCount, int groupRows) throws IOException {
        return Table.of(
                        Type.BIGINT,
                        new Random(rowCount).longs(rowCount).boxed().toArray())
                .write(folder.resolve(name), groupsOf(groupRows), List.of());
    }

    private static ParquetWriteFormat groupsOf(int rows) {
        return new ParquetWriteFormat(Compression.SNAPPY, rows);
    }

    private TestScan scan(List<Column> columns, Path file, ObjIntConsumer<ColumnLoader> batches) {
        TestScan scan = new TestScan(columns) {
            @Override
            public void emit(int rowCount, ColumnLoader loader) {
                batches.accept(loader, rowCount);
            }
        };
        scan.run(files, TestScan.entry(file), Batch.CAPACITY);
        return scan;
    }

    private static final class CountedFiles implements FileSystem {
        int open;
        int reads;
        long bytes;

        @Override
        public List<Entry> list(Location folder) {
            return TestScan.FILES.list(folder);
        }

        @Override
        public Entry find(Location location) {
            return TestScan.FILES.find(location);
        }

        @Override
        public Path localPath(Location location) {
            return TestScan.FILES.localPath(location);
        }

        @Override
        public InputFile open(Location location) {
            InputFile file = TestScan.FILES.open(location);
            open++;
            return new InputFile() {
                @Override
                public void read(long position, long address, int length) {
                    reads++;
                    bytes += length;
                    file.read(position, address, length);
                }

                @Override
                public void close() {
                    open--;
                    file.close();
                }
            };
        }
    }
}
