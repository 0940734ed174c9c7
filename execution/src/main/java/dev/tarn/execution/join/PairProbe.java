package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.Arrays;

/** One worker's probe for the joins that give pairs of rows: inner and outer. */
final class PairProbe implements BatchConsumer {
    private final Matcher matcher;
    private final PairAssembler assembler;
    private final BatchConsumer next;
    private final boolean keepsProbeRows;
    private final boolean[] buildMatched;
    private final boolean[] probeMatched = new boolean[Batch.CAPACITY];
    private final Selection unmatched = new Selection();
    private final RowPicker picker;
    private final Vector[] buildNulls;

    /** Workers share {@code buildMatched}, which is empty unless the join keeps build rows. They only set its flags. */
    PairProbe(
            PlanNode.Join join,
            Matcher matcher,
            PairAssembler assembler,
            boolean[] buildMatched,
            BatchConsumer next,
            Arena scratch) {
        this.matcher = matcher;
        this.assembler = assembler;
        this.next = next;
        this.keepsProbeRows = join.kind() == JoinKind.LEFT || join.kind() == JoinKind.FULL;
        this.buildMatched = buildMatched;
        this.picker = new RowPicker(join.probe().types(), scratch);
        this.buildNulls = HashJoin.nulls(join.build().types(), scratch);
    }

    @Override
    public void accept(Batch probe) {
        Arrays.fill(probeMatched, 0, probe.rowCount(), false);
        matcher.findPairs(probe, (probeRows, buildRows, count) -> {
            if (keepsProbeRows) {
                flag(probeMatched, probeRows, count);
            }
            if (buildMatched.length > 0) {
                flag(buildMatched, buildRows, count);
            }
            next.accept(assembler.assemble(probe, probeRows, buildRows, count));
        });
        if (keepsProbeRows) {
            unmatched.selectWhere(probeMatched, false, probe.rowCount());
            picker.pass(probe, unmatched, rows -> next.accept(rows.append(buildNulls)));
        }
    }

    private static void flag(boolean[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = true;
        }
    }
}
