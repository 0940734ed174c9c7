package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.Arrays;

/** What one worker knows of each row of a probe batch: that it has a match, or, for IN, that it may have one. */
final class Verdicts {
    final boolean[] matched = new boolean[Batch.CAPACITY];
    final boolean[] unknown = new boolean[Batch.CAPACITY];

    private final JoinKind kind;
    private final FlatVector marks;
    private final Selection selection = new Selection();
    private final RowPicker picker;
    private final Vector[] buildNulls;

    Verdicts(PlanNode.Join join, Arena scratch) {
        this.kind = join.kind();
        this.marks = new FlatVector(Type.BOOLEAN, scratch);
        this.picker = new RowPicker(join.probe().types(), scratch);
        this.buildNulls = HashJoin.nulls(join.build().types(), scratch);
    }

    void clear(int rowCount) {
        Arrays.fill(matched, 0, rowCount, false);
        Arrays.fill(unknown, 0, rowCount, false);
    }

    /** Starts from what {@link #marked} gave for earlier build rows. */
    void resume(Vector earlier, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            unknown[row] = earlier.isNull(row);
            matched[row] = !unknown[row] && earlier.values().getLong(earlier.slot(row)) != 0;
        }
    }

    /** The rows and a BOOLEAN for each. */
    Batch marked(Batch probe) {
        marks.reset(probe.rowCount());
        for (int row = 0; row < probe.rowCount(); row++) {
            marks.setLong(row, matched[row] ? 1 : 0);
            if (unknown[row] && !matched[row]) {
                marks.setNull(row);
            }
        }
        return probe.append(marks);
    }

    /** Gives what the join owes to probe rows that have met all build rows. */
    void conclude(Batch probe, BatchConsumer next) {
        if (kind == JoinKind.MARK || kind == JoinKind.MARK_IN) {
            next.accept(marked(probe));
            return;
        }
        selection.selectWhere(matched, kind == JoinKind.SEMI, probe.rowCount());
        picker.pass(probe, selection, kind.givesPairs() ? rows -> next.accept(rows.append(buildNulls)) : next);
    }
}
