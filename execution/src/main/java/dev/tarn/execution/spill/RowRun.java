package dev.tarn.execution.spill;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Source;
import java.util.ArrayList;
import java.util.List;

/** A sequence of a spool's rows, in memory or on disk. Any threads may read it, any number of times. */
public final class RowRun {
    private static final long MORSEL_BYTES = 4L * Stretch.USUAL_BYTES;

    private final RowSpool spool;
    private final List<Stretch> stretches;

    RowRun(RowSpool spool, List<Stretch> stretches) {
        this.spool = spool;
        this.stretches = stretches;
    }

    public long rowCount() {
        return stretches.stream().mapToLong(Stretch::rows).sum();
    }

    /** The bytes that the rows take as they lie here. */
    public long byteCount() {
        return stretches.stream().mapToLong(Stretch::length).sum();
    }

    /** These rows and then those of another run of the same spool. */
    public RowRun followedBy(RowRun more) {
        assert more.spool == spool;
        List<Stretch> both = new ArrayList<>(stretches);
        both.addAll(more.stretches);
        return new RowRun(spool, both);
    }

    /** A reader of all rows, in order. */
    public RowReader newReader(Arena scratch) {
        return new RowReader(spool, scratch).open(stretches);
    }

    /** Gives all rows to a consumer, in order and on this thread. */
    public void forEach(BatchConsumer consumer) {
        try (Arena scratch = new Arena(spool.context().memory())) {
            newReader(scratch).forEach(consumer);
        }
    }

    /** The rows as a source, in order, for any number of workers. */
    public Source<?> source() {
        return new Source<List<Stretch>>() {
            @Override
            public List<List<Stretch>> start() {
                return morsels();
            }

            @Override
            public Reader<List<Stretch>> newReader(Arena scratch) {
                RowReader reader = new RowReader(spool, scratch);
                return (morsel, output) -> reader.open(morsel).forEach(output);
            }
        };
    }

    List<Stretch> stretches() {
        return stretches;
    }

    private List<List<Stretch>> morsels() {
        List<List<Stretch>> morsels = new ArrayList<>();
        for (int first = 0, end = 0; first < stretches.size(); first = end) {
            for (long bytes = 0; end < stretches.size() && bytes < MORSEL_BYTES; end++) {
                bytes += stretches.get(end).length();
            }
            morsels.add(stretches.subList(first, end));
        }
        return morsels;
    }
}
