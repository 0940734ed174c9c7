package dev.tarn.execution.spill;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.pipeline.BatchConsumer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a run's rows back into batches of flat vectors. It holds about 256 KB of them, or one row if that is larger. */
public final class RowReader {
    private final RowSpool spool;
    private final List<FlatVector> vectors;
    private final Vector[] columns;
    private final Buffer loaded;
    private final long[] rows;
    private final long[] cursors;
    private List<Stretch> stretches = List.of();
    private int nextStretch;
    private long row;
    private long end;
    /** Whether the current stretch lies in {@link #loaded}. */
    private boolean isLoaded;

    RowReader(RowSpool spool, Arena scratch) {
        this.spool = spool;
        this.vectors = spool.types().stream()
                .map(type -> new FlatVector(type, scratch))
                .toList();
        this.columns = vectors.toArray(new Vector[0]);
        this.loaded = scratch.newBuffer();
        this.rows = new long[spool.context().settings().get(Setting.DEBUG_BATCH_ROWS)];
        this.cursors = new long[rows.length];
    }

    /** Turns to the start of another run of the same spool. */
    public RowReader open(RowRun run) {
        return open(run.stretches());
    }

    RowReader open(List<Stretch> toRead) {
        stretches = toRead;
        nextStretch = 0;
        row = end;
        return this;
    }

    /** The next rows, valid until the next call, or null after the last. It notices a cancel. */
    public @Nullable Batch next() {
        spool.context().cancellation().check();
        int count = 0;
        boolean usesLoaded = false;
        while (count < rows.length && (row < end || advance(!usesLoaded))) {
            usesLoaded |= isLoaded;
            long at = row;
            for (; at < end && count < rows.length; at += RowFormat.sizeOf(at)) {
                rows[count++] = at;
            }
            row = at;
        }
        if (count == 0) {
            return null;
        }
        for (FlatVector vector : vectors) {
            vector.reset(count);
        }
        spool.format().read(rows, count, vectors, 0, cursors);
        return new Batch(count, columns);
    }

    void forEach(BatchConsumer consumer) {
        for (Batch batch = next(); batch != null; batch = next()) {
            consumer.accept(batch);
        }
    }

    private boolean advance(boolean mayLoad) {
        if (nextStretch == stretches.size()) {
            return false;
        }
        Stretch next = stretches.get(nextStretch);
        if (next.spilled() && !mayLoad) {
            return false;
        }
        isLoaded = next.spilled();
        if (isLoaded) {
            load();
        } else {
            row = next.start();
            end = row + next.length();
            nextStretch++;
        }
        return true;
    }

    /** Loads as many stretches as make a usual one, since those of a partition among many can be very short. */
    private void load() {
        int last = nextStretch;
        long length = stretches.get(last).length();
        while (last + 1 < stretches.size()
                && stretches.get(last + 1).spilled()
                && length + stretches.get(last + 1).length() <= Stretch.USUAL_BYTES) {
            length += stretches.get(++last).length();
        }
        row = loaded.reserve(length);
        for (end = row; nextStretch <= last; nextStretch++) {
            Stretch stretch = stretches.get(nextStretch);
            spool.file().read(stretch.start(), end, stretch.length());
            end += stretch.length();
        }
    }
}
