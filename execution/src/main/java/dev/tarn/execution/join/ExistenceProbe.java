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
import org.jspecify.annotations.Nullable;

/** One worker's probe for the joins that only ask whether a row has a match: semi, anti and mark. */
final class ExistenceProbe implements BatchConsumer {
    /** Match on all keys but IN's comparison: among all build rows, and among those where it has a NULL. */
    record UnknownMatchers(Matcher anyRow, Matcher nullRow) {}

    private final PlanNode.Join join;
    private final Matcher matcher;
    private final @Nullable UnknownMatchers unknownMatchers;
    private final BatchConsumer next;
    private final boolean[] matched = new boolean[Batch.CAPACITY];
    private final boolean[] unknown = new boolean[Batch.CAPACITY];
    private final Selection selection = new Selection();
    private final RowPicker picker;
    private final FlatVector marks;

    ExistenceProbe(
            PlanNode.Join join,
            Matcher matcher,
            @Nullable UnknownMatchers unknownMatchers,
            BatchConsumer next,
            Arena scratch) {
        this.join = join;
        this.matcher = matcher;
        this.unknownMatchers = unknownMatchers;
        this.next = next;
        this.picker = new RowPicker(join.probe().types(), scratch);
        this.marks = new FlatVector(Type.BOOLEAN, scratch);
    }

    @Override
    public void accept(Batch probe) {
        int count = probe.rowCount();
        Arrays.fill(matched, 0, count, false);
        matcher.flagMatches(probe, row -> true, matched);
        if (join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI) {
            selection.selectWhere(matched, join.kind() == JoinKind.SEMI, count);
            picker.pass(probe, selection, next);
            return;
        }
        marks.reset(count);
        for (int row = 0; row < count; row++) {
            marks.setLong(row, matched[row] ? 1 : 0);
        }
        if (unknownMatchers != null) {
            markUnknown(probe, unknownMatchers);
        }
        next.accept(probe.append(marks));
    }

    /** An IN that found nothing equal is NULL if it compared with a NULL, on either side. */
    private void markUnknown(Batch probe, UnknownMatchers matchers) {
        Vector value = probe.column(join.keys().get(0).probe());
        Arrays.fill(unknown, 0, probe.rowCount(), false);
        matchers.nullRow.flagMatches(probe, row -> !matched[row], unknown);
        if (value.mayHaveNulls()) {
            matchers.anyRow.flagMatches(probe, value::isNull, unknown);
        }
        for (int row = 0; row < probe.rowCount(); row++) {
            if (unknown[row]) {
                marks.setNull(row);
            }
        }
    }
}
