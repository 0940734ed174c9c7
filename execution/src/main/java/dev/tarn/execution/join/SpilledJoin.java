package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Outlet;
import dev.tarn.execution.pipeline.RowCollector;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.spill.HashPartitions;
import dev.tarn.execution.spill.MemoryShare;
import dev.tarn.execution.spill.RowReader;
import dev.tarn.execution.spill.RowRun;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins a build side that is on disk. The probe side is partitioned in the same way, and then as many partitions as fit
 * are joined at a time. One that does not fit is partitioned again. If that cannot help, because its rows share a key
 * or there is no key, they are loaded a block at a time, and its probe rows pass by each block.
 */
final class SpilledJoin {
    private final PlanNode.Join join;
    private final QueryContext context;
    private final Outlet outlet;
    private final BitSet wanted;
    private final JoinRun.Runner runner;

    SpilledJoin(PlanNode.Join join, QueryContext context, Outlet outlet, BitSet wanted, JoinRun.Runner runner) {
        this.join = join;
        this.context = context;
        this.outlet = outlet;
        this.wanted = wanted;
        this.runner = runner;
    }

    /** The build side was partitioned at this depth. */
    void run(SpilledSide build, Consumer<Outlet> probeSide, int depth) {
        try (SpilledSide probe = SpilledSide.ofProbe(join, depth, context)) {
            fill(probe, probeSide);
            MemoryShare share = new MemoryShare(context, depth + 1);
            RowRun all = build.all();
            for (int next = 0; next < build.partitionCount(); ) {
                // For IN, a NULL on either side meets every row of the other.
                RowRun buildRows = build.comparingNull().followedBy(build.partition(next));
                RowRun probeRows = probe.partition(next++);
                for (;
                        next < build.partitionCount() && fits(buildRows.followedBy(build.partition(next)), share);
                        next++) {
                    buildRows = buildRows.followedBy(build.partition(next));
                    probeRows = probeRows.followedBy(probe.partition(next));
                }
                boolean splits = buildRows.rowCount() < all.rowCount() * 0.9 && depth + 1 < HashPartitions.MOST_DEPTH;
                if (splits && !fits(buildRows, share)) {
                    partitionAgain(buildRows, probeRows, depth + 1);
                } else {
                    joinByBlocks(buildRows, probeRows, share);
                }
            }
            if (join.kind() == JoinKind.MARK_IN) {
                joinByBlocks(all, probe.comparingNull(), share);
            }
        }
    }

    private void partitionAgain(RowRun buildRows, RowRun probeRows, int depth) {
        try (SpilledSide build = SpilledSide.ofBuild(join, depth, context)) {
            fill(build, into -> runner.run(buildRows.source(), into));
            run(build, into -> runner.run(probeRows.source(), into), depth);
        }
    }

    private void fill(SpilledSide side, Consumer<Outlet> producer) {
        try (Arena arena = new Arena(context.memory())) {
            producer.accept(Outlet.into(side, arena));
        }
        side.finish();
    }

    /** A string's slot in a vector is larger than in a spilled row. */
    private boolean fits(RowRun rows, MemoryShare share) {
        long strings = join.build().types().stream()
                .filter(type -> type.layout() == Layout.BYTES)
                .count();
        long rowCount = rows.rowCount();
        long bytes = rows.byteCount() + rowCount * strings * Layout.BYTES.width();
        return rowCount <= BuildSink.MOST_ROWS && HashJoin.bytesFor(join, rowCount, bytes) <= share.allowance(0);
    }

    /** Mostly there is one block. If not, a join that judges probe rows spills them with their marks after each. */
    private void joinByBlocks(RowRun buildRows, RowRun probeRows, MemoryShare share) {
        JoinKind kind = join.kind();
        if ((probeRows.rowCount() == 0 && !kind.judgesBuildRows())
                || (buildRows.rowCount() == 0 && kind.dropsUnmatchedProbeRows())) {
            return;
        }
        // The probe rows that the last block left undecided, and those that this one leaves.
        Deque<SpilledSide> undecided = new ArrayDeque<>();
        try (Arena scratch = new Arena(context.memory())) {
            RowReader reader = buildRows.newReader(scratch);
            RowRun probe = probeRows;
            long unread = buildRows.rowCount();
            do {
                try (RowCollector block = new RowCollector(join.build().types(), context.memory())) {
                    load(reader, block, share.allowance(0));
                    unread -= block.rowCount();
                    SpilledSide left =
                            unread > 0 && kind.judgesProbeRows() ? SpilledSide.ofUndecided(join, context) : null;
                    if (left != null) {
                        undecided.add(left);
                    }
                    joinBlock(block, probe, left);
                    if (left != null) {
                        left.finish();
                        probe = left.all();
                    }
                }
                if (undecided.size() > 1) {
                    undecided.remove().close();
                }
            } while (unread > 0);
        } finally {
            undecided.forEach(SpilledSide::close);
        }
    }

    private void load(RowReader reader, RowCollector block, long allowance) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            block.append(batch);
            if (block.rowCount() > BuildSink.MOST_ROWS
                    || HashJoin.bytesFor(join, block.rowCount(), block.retainedBytes()) > allowance) {
                return;
            }
        }
    }

    private void joinBlock(RowCollector block, RowRun probe, @Nullable Sink undecided) {
        try (Arena arena = new Arena(context.memory())) {
            RowStore store = RowCollector.concatenate(join.build().types(), List.of(block), context, arena);
            HashJoin table = new HashJoin(join, store, context, arena);
            runner.run(probe.source(), outlet.after(table.probe(wanted, undecided)));
            runner.run(table.leftovers(), outlet);
        }
    }
}
