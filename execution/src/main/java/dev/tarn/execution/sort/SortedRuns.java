package dev.tarn.execution.sort;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.spill.MemoryShare;
import dev.tarn.execution.spill.RowFormat;
import dev.tarn.execution.spill.RowRun;
import dev.tarn.execution.spill.RowSpool;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The sorted runs that a sort has spilled, and their merging. */
final class SortedRuns implements AutoCloseable {
    /** What reading a run takes besides its vectors, and a little more. */
    private static final long READER_BYTES = 384 << 10;

    private static final int LEAST_FAN_IN = 4;

    private final List<Type> types;
    private final List<SortKey> keys;
    private final long wanted;
    private final QueryContext context;
    private RowSpool spool;
    private RowSpool.Writer writer;
    private List<RowRun> runs = new ArrayList<>();

    SortedRuns(List<Type> types, List<SortKey> keys, long wanted, QueryContext context) {
        this.types = types;
        this.keys = keys;
        this.wanted = wanted;
        this.context = context;
        this.spool = new RowSpool(types, context);
        this.writer = spool.newWriter(1);
    }

    boolean isEmpty() {
        return runs.isEmpty();
    }

    /** Takes the sorted rows that a producer gives as one more run. */
    void add(Consumer<BatchConsumer> producer) {

        producer.accept(batch -> {
            writer.accept(batch);
            writer.spillIfWorthwhile();
        });
        runs.add(writer.finishRun());
    }

    Source<?> merged() {
        reduce();
        return new Source<List<RowRun>>() {
            @Override
            public List<List<RowRun>> start() {
                return List.of(runs);
            }

            @Override
            public Reader<List<RowRun>> newReader(Arena scratch) {
                return (all, output) -> merge(all, output);
            }
        };
    }

    SortedRows paged() {
        reduce();
        List<RowRun> sorted = runs;
        rewrite(() -> {
            merge(sorted, batch -> add(page -> page.accept(batch)));
        });
        return new RowsOnDisk(types, runs);
    }

    @Override
    public void close() {
        spool.close();
    }

    /** Merges runs into longer ones until all of them can be read at once. */
    private void reduce() {
        long rowBytes = runs.stream()
                .mapToLong(run -> run.byteCount() / Math.max(run.rowCount(), 1))
                .max()
                .orElse(0);
        long vectorBytes = (long) Batch.CAPACITY * new RowFormat(types).vectorWidth();
        long affordable = new MemoryShare(context).allowance(0) / (READER_BYTES + rowBytes + vectorBytes);
        int fanIn = (int) Math.max(LEAST_FAN_IN, Math.min(affordable, runs.size()));
        while (runs.size() > fanIn) {
            List<RowRun> shorter = runs;
            rewrite(() -> {
                for (int first = 0; first < shorter.size(); first += fanIn) {
                    List<RowRun> some = shorter.subList(first, Math.min(first + fanIn, shorter.size()));
                    add(output -> merge(some, output));
                }
            });
        }
    }

    /** Makes the runs anew in another file, so that the disk never holds the rows more than twice. */
    private void rewrite(Runnable work) {
        try (RowSpool previous = spool) {
            spool = new RowSpool(types, context);
            writer = spool.newWriter(1);
            runs = new ArrayList<>();
            work.run();
        }
    }

    private void merge(List<RowRun> some, BatchConsumer output) {
        try (Arena scratch = new Arena(context.memory())) {
            int batchRows = context.settings().get(Setting.DEBUG_BATCH_ROWS);
            new RunMerger(some, types, keys, batchRows, scratch).merge(wanted, output);
        }
    }
}
