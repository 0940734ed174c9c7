package dev.tarn.execution.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.storage.fs.FileSystems;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PipelineTest {
    private static final long ROWS = 3000;

    /** So little memory that workers often have to wait for their turn. */
    private final QueryContext context = QueryContext.of(
            Settings.DEFAULTS.with("threads", "6").with("memory_limit", "200KB"),
            Instant.EPOCH,
            List.of(),
            FileSystems.create(List.of()));

    private final List<Long> seen = new ArrayList<>();

    @AfterEach
    void freesEverything() {
        assertThat(context.memory().used()).isZero();
    }

    @RepeatedTest(20)
    void anOrderedSinkGetsRowsInOrder(RepetitionInfo repetition) {
        run(new Forking(repetition.getCurrentRepetition(), -1), row -> {});

        assertThat(seen).isEqualTo(firstRows(ROWS));
    }

    @RepeatedTest(10)
    void aFailureComesAfterExactlyTheRowsBeforeIt(RepetitionInfo repetition) {
        assertThatThrownBy(() -> run(new Forking(repetition.getCurrentRepetition(), 2000), row -> {}))
                .hasMessage("bad row");

        assertThat(seen).isEqualTo(firstRows(2000));
    }

    @Test
    void cancellingStopsAllWorkers() {
        assertThatThrownBy(() ->
                        run(new Forking(1, -1), row -> context.cancellation().cancel()))
                .hasMessageContaining("cancelled");

        assertThat(seen).hasSize(1);
    }

    private static List<Long> firstRows(long count) {
        return LongStream.range(0, count).boxed().toList();
    }

    private void run(Source<Span> source, LongConsumer onRow) {
        Sink sink = new Sink() {
            @Override
            public boolean isOrdered() {
                return true;
            }

            @Override
            public BatchConsumer newConsumer(Arena scratch) {
                return batch -> {
                    seen.add(batch.column(0).values().getLong(0));
                    onRow.accept(seen.size());
                };
            }
        };
        try (Arena arena = new Arena(context.memory())) {
            Pipeline.run(source, Outlet.into(sink, arena), context);
        }
    }

    private record Span(long from, long to) {}

    /** Gives a few rows of each span, and forks the rest at random, in several calls. */
    private record Forking(long seed, long badRow) implements Source<Span> {
        @Override
        public List<Span> start() {
            return List.of(new Span(0, ROWS / 2), new Span(ROWS / 2, ROWS));
        }

        @Override
        public Reader<Span> newReader(Arena scratch) {
            FlatVector storage = new FlatVector(Type.BIGINT, scratch);
            return (span, output) -> {
                Random random = new Random(seed * ROWS * ROWS + span.from * ROWS + span.to);
                long ownEnd = Math.min(span.to, span.from + random.nextInt(6));
                for (long from = ownEnd; from < span.to; ) {
                    long to = from + 1 + random.nextLong(span.to - from);
                    if (from == span.from && to == span.to) {
                        ownEnd = span.to;
                    } else {
                        output.fork(List.of(new Span(from, to)));
                    }
                    from = to;
                }
                for (long row = span.from; row < ownEnd; row++) {
                    if (row == badRow) {
                        throw new TarnException(ErrorCode.CORRUPT_FILE, "bad row");
                    }
                    output.accept(new Batch(1, ConstantVector.of(row, storage)));
                }
            };
        }
    }
}
