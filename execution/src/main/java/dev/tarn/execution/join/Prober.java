package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's probe of a {@link HashJoin}. */
final class Prober implements BatchConsumer {
    /** Match on all keys but IN's comparison: among all build rows, and among those where it has a NULL. */
    record UnknownMatchers(Matcher anyRow, @Nullable Matcher nullRow) {}

    private final PlanNode.Join join;
    private final JoinKind kind;
    private final HashJoin table;
    private final Matcher matcher;
    private final @Nullable UnknownMatchers unknownMatchers;
    private final PairAssembler assembler;
    private final Verdicts verdicts;
    private final int[] probeColumns;
    private final BatchConsumer next;
    private final @Nullable BatchConsumer undecided;

    /**
     * @param undecided if more build rows are to come, takes the probe rows with a column of marks, and in that form they
     *     come to the next prober
     */
    Prober(
            PlanNode.Join join,
            HashJoin table,
            BitSet wanted,
            BatchConsumer next,
            @Nullable BatchConsumer undecided,
            Arena scratch) {
        this.join = join;
        this.kind = join.kind();
        this.table = table;
        this.matcher = table.newMatcher(scratch);
        this.unknownMatchers = table.newUnknownMatchers(scratch);
        this.assembler = new PairAssembler(join, table.rows(), wanted, scratch);
        this.verdicts = new Verdicts(join, scratch);
        this.probeColumns = IntStream.range(0, join.probe().types().size()).toArray();
        this.next = next;
        this.undecided = undecided;
    }

    @Override
    public void accept(Batch batch) {
        if (kind.givesBuildRows()) {
            matcher.flagBuildRows(batch, table.matchedRows());
        } else if (kind.judgesProbeRows()) {
            judge(batch);
        } else {
            givePairs(batch);
        }
    }

    private void judge(Batch batch) {
        Batch probe = batch;
        if (batch.columnCount() > probeColumns.length) {
            verdicts.resume(batch.column(probeColumns.length), batch.rowCount());
            probe = batch.project(probeColumns);
        } else {
            verdicts.clear(batch.rowCount());
        }
        if (kind.givesPairs()) {
            givePairs(probe);
        } else {
            matcher.flagProbeRows(probe, null, verdicts.matched);
        }
        if (unknownMatchers != null) {
            flagUnknown(probe, unknownMatchers);
        }
        if (undecided != null) {
            undecided.accept(verdicts.marked(probe));
        } else {
            verdicts.conclude(probe, next);
        }
    }

    private void givePairs(Batch probe) {
        matcher.findPairs(probe, (probeRows, buildRows, count) -> {
            if (kind.judgesProbeRows()) {
                Matcher.flag(verdicts.matched, probeRows, count);
            }
            if (kind.judgesBuildRows()) {
                Matcher.flag(table.matchedRows(), buildRows, count);
            }
            next.accept(assembler.assemble(probe, probeRows, buildRows, count));
        });
    }

    /** An IN that found nothing equal is NULL if it compared with a NULL, on either side. */
    private void flagUnknown(Batch probe, UnknownMatchers matchers) {
        Vector value = probe.column(join.keys().get(0).probe());
        if (matchers.nullRow != null) {
            matchers.nullRow.flagProbeRows(probe, row -> verdicts.matched[row], verdicts.unknown);
        }
        if (value.mayHaveNulls()) {
            matchers.anyRow.flagProbeRows(probe, row -> !value.isNull(row), verdicts.unknown);
        }
    }
}
