package dev.tarn.execution.join;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.KeySieve;
import dev.tarn.execution.pipeline.Outlet;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.spill.RowRun;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a join, within {@code memory_limit}. The build side goes into {@link #buildSink}; after {@link #finishBuild}
 * it can be asked what the probe side needs, whether or not it has spilled; and {@link #run} gives the result.
 */
public final class JoinRun implements AutoCloseable {
    /** A spilled side of at most this many rows is read back for {@link #heldRows}, if they are small. */
    private static final int FEW_ROWS = 10_000;

    /** Runs a pipeline. */
    @FunctionalInterface
    public interface Runner {
        void run(Source<?> source, Outlet outlet);
    }

    private final PlanNode.Join join;
    private final QueryContext context;
    private final Arena arena;
    private final BuildSink sink;
    private final Map<Integer, KeySummary> summaries = new HashMap<>();
    private @Nullable RowStore store;
    private @Nullable HashJoin table;
    private @Nullable SpilledSide spilled;

    public JoinRun(PlanNode.Join join, QueryContext context) {
        this.join = join;
        this.context = context;
        this.arena = new Arena(context.memory());
        this.sink = new BuildSink(join, context);
    }

    public Sink buildSink() {
        return sink;
    }

    public void finishBuild() {
        if (sink.hasSpilled()) {
            spilled = sink.finishOnDisk();
            store = readBackIfFew(spilled.all());
        } else {
            store = sink.finishInMemory(arena);
            table = new HashJoin(join, store, context, arena);
        }
    }

    /** All build rows, unless they are many and have spilled. */
    public Optional<RowStore> heldRows() {
        return Optional.ofNullable(store);
    }

    /** The values that a probe row needs in one key to find a match. */
    public Domain keyDomain(int key) {
        return summary(key).domain();
    }

    /** A test of single rows for one key. It is made when first asked for, by any thread, and lasts as long as this run. */
    public Supplier<Optional<KeySieve>> keySieve(int key) {
        if (join.keys().get(key).nullsMatch()) {
            return Optional::empty;
        }
        Optional<KeySieve> ready = table == null ? Optional.empty() : table.readySieve();
        if (ready.isPresent()) {
            return () -> ready;
        }
        KeySummary summary = summary(key);
        return () -> summary.sieve(arena);
    }

    /**
     * Gives the result to the outlet.
     *
     * @param wanted the other output columns may be left out of the batches, as nulls
     * @param probeSide produces the probe side into an outlet; it is not called if no row of it could matter
     */
    public void run(Outlet outlet, BitSet wanted, Consumer<Outlet> probeSide, Runner runner) {
        Consumer<Outlet> needed = join.kind().dropsUnmatchedProbeRows() && !canMatch() ? unused -> {} : probeSide;
        if (table != null) {
            needed.accept(outlet.after(table.probe(wanted, null)));
            runner.run(table.leftovers(), outlet);
        } else {
            new SpilledJoin(join, context, outlet, wanted, runner).run(Objects.requireNonNull(spilled), needed, 0);
        }
    }

    @Override
    public void close() {
        arena.close();
        sink.close();
    }

    private boolean canMatch() {
        return (store == null || store.rowCount() > 0)
                && IntStream.range(0, join.keys().size())
                        .noneMatch(key -> keyDomain(key).equals(Domain.NONE));
    }

    private KeySummary summary(int index) {
        JoinKey key = join.keys().get(index);
        return summaries.computeIfAbsent(
                index,
                unused -> new KeySummary(
                        join.build().types().get(key.build()),
                        key.nullsMatch(),
                        visitor -> visit(key.build(), visitor),
                        context));
    }

    private void visit(int column, KeySummary.Visitor visitor) {
        RowStore rows = store;
        if (rows == null) {
            Objects.requireNonNull(spilled)
                    .all()
                    .forEach(batch -> visitor.accept(batch.column(column).values(), batch.rowCount()));
            return;
        }
        try (Arena scratch = new Arena(context.memory())) {
            RowStore.Reader reader = rows.newReader(new int[] {column}, scratch);
            for (int first = 0; first < rows.rowCount(); first += Batch.CAPACITY) {
                context.cancellation().check();
                int count = Math.min(Batch.CAPACITY, rows.rowCount() - first);
                visitor.accept(reader.readRange(first, count).column(0).values(), count);
            }
        }
    }

    private @Nullable RowStore readBackIfFew(RowRun rows) {
        if (rows.rowCount() > FEW_ROWS || rows.byteCount() > context.memory().limit() / 64) {
            return null;
        }
        RowStore few = new RowStore(join.build().types(), arena);
        rows.forEach(few::append);
        return few;
    }
}
