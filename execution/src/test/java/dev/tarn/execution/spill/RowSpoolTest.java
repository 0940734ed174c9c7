package dev.tarn.execution.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.storage.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSpoolTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT, Type.VARCHAR);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void givesBackEachPartitionInOrderFromMemoryAndDisk(int seed) {
        Random random = new Random(seed);
        QueryContext context = context(folder);
        int partitionCount = 1 + 2 * seed;
        List<List<List<Object>>> expected = Stream.<List<List<Object>>>generate(ArrayList::new)
                .limit(partitionCount)
                .toList();
        try (RowSpool spool = new RowSpool(TYPES, context);
                Arena arena = new Arena(context.memory())) {
            RowSpool.Writer writer = spool.newWriter(partitionCount);
            for (int round = 0; round < 20; round++) {
                Batch batch = randomBatch(random, arena);
                int[] partitions =
                        random.ints(batch.rowCount(), 0, partitionCount).toArray();
                writer.append(batch, partitions);
                for (int row = 0; row < batch.rowCount(); row++) {
                    expected.get(partitions[row]).add(rowOf(batch, row));
                }
                if (round % 7 == 3) {
                    writer.spill();
                    assertThat(writer.memoryBytes()).isZero();
                }
            }

            for (int partition = 0; partition < partitionCount; partition++) {
                RowRun run = spool.rows(List.of(writer), partition);
                List<List<Object>> read = new ArrayList<>();
                run.followedBy(run)
                        .forEach(batch ->
                                IntStream.range(0, batch.rowCount()).forEach(row -> read.add(rowOf(batch, row))));
                List<List<Object>> once = expected.get(partition);
                assertThat(run.rowCount()).isEqualTo(once.size());
                assertThat(read)
                        .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
            }
            assertThat(folder).as("a file that a kill would leave behind").isEmptyDirectory();
        }
        assertThat(context.memory().used()).isZero();
    }

    @Test
    void saysWhatToDoIfItCannotWrite() throws IOException {
        QueryContext context = context(Files.createFile(folder.resolve("file")).resolve("below"));
        try (RowSpool spool = new RowSpool(TYPES, context);
                Arena arena = new Arena(context.memory())) {
            RowSpool.Writer writer = spool.newWriter(1);
            writer.accept(randomBatch(new Random(0), arena));

            assertThatThrownBy(writer::spill)
                    .hasFieldOrPropertyWithValue("code", ErrorCode.IO_ERROR)
                    .hasMessageContainingAll("file/below", "temp_directory");
        }
    }

    private static QueryContext context(Path temporary) {
        Settings settings = Settings.DEFAULTS.with("temp_directory", temporary.toString());
        return QueryContext.of(settings, Instant.EPOCH, List.of(), FileSystems.create(List.of()));
    }

    /** Now and then a row is larger than what a reader usually holds. */
    private static Batch randomBatch(Random random, Arena arena) {
        int count = 1 + random.nextInt(1000);
        FlatVector numbers = new FlatVector(Type.BIGINT, arena).reset(count);
        FlatVector strings = new FlatVector(Type.VARCHAR, arena).reset(count);
        for (int row = 0; row < count; row++) {
            int repeats = random.nextInt(3000) == 0 ? 150_000 : random.nextInt(30);
            numbers.set(row, random.nextInt(9) == 0 ? null : Long.valueOf(random.nextLong()));
            strings.set(
                    row,
                    random.nextInt(9) == 0 ? null : Bytes.of(String.valueOf(row).repeat(repeats)));
        }
        return new Batch(count, numbers, strings);
    }

    private static List<Object> rowOf(Batch batch, int row) {
        return Arrays.asList(batch.column(0).get(row), batch.column(1).get(row));
    }
}
