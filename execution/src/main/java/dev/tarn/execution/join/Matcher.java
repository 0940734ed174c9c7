package dev.tarn.execution.join;

import static dev.tarn.execution.join.JoinIndex.END;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.expression.Predicate;
import dev.tarn.execution.plan.PlanNode;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One worker's search for the pairs of rows that agree on an index's keys and meet the join's condition. */
final class Matcher {
    /** Takes some of the pairs of one probe batch. */
    @FunctionalInterface
    interface Pairs {
        void accept(int[] probeRows, int[] buildRows, int count);
    }

    private record Condition(Predicate predicate, PairAssembler operands) {}

    private final JoinIndex index;
    private final JoinIndex.Lookup lookup;
    private final @Nullable Condition condition;
    private final Cancellation cancellation;
    /** The probe rows whose chains go on, and the build row that each has reached. */
    private final int[] activeRows = new int[Batch.CAPACITY];

    private final int[] cursors = new int[Batch.CAPACITY];
    private final int[] probeRows = new int[Batch.CAPACITY];
    private final int[] buildRows = new int[Batch.CAPACITY];
    private final Selection passed = new Selection();

    Matcher(PlanNode.Join join, BuildRows build, JoinIndex index, QueryContext context, Arena scratch) {
        this.index = index;
        this.lookup = index.new Lookup(scratch);
        this.cancellation = context.cancellation();
        this.condition = join.condition()
                .map(expression -> new Condition(
                        new ExpressionCompiler(context, scratch).compilePredicate(expression),
                        new PairAssembler(join, build, Expressions.columns(expression), scratch)))
                .orElse(null);
    }

    void findPairs(Batch probe, Pairs pairs) {
        lookup.findFirstRows(probe, cursors);
        followChains(probe, row -> false, pairs);
    }

    /** Sets the flag of each candidate row that has a match, and leaves the other flags alone. */
    void flagMatches(Batch probe, IntPredicate candidates, boolean[] flags) {
        lookup.findFirstRows(probe, cursors);
        if (condition == null) {
            for (int row = 0; row < probe.rowCount(); row++) {
                flags[row] |= cursors[row] != END && candidates.test(row);
            }
            return;
        }
        for (int row = 0; row < probe.rowCount(); row++) {
            cursors[row] = candidates.test(row) ? cursors[row] : END;
        }
        followChains(probe, row -> flags[row], (matchedRows, unused, count) -> {
            for (int i = 0; i < count; i++) {
                flags[matchedRows[i]] = true;
            }
        });
    }

    /** Takes a step along all chains at once, because a branch on the end of each would mostly be mispredicted. */
    private void followChains(Batch probe, IntPredicate settled, Pairs pairs) {
        System.arraycopy(Selection.identity(), 0, activeRows, 0, probe.rowCount());
        int count = 0;
        for (int active = dropEnded(probe.rowCount()); active > 0; active = dropEnded(active)) {
            if (count + active > Batch.CAPACITY) {
                flush(probe, count, pairs);
                count = 0;
            }
            System.arraycopy(activeRows, 0, probeRows, count, active);
            System.arraycopy(cursors, 0, buildRows, count, active);
            count += active;
            if (index.isUnique()) {
                break;
            }
            for (int i = 0; i < active; i++) {
                cursors[i] = settled.test(activeRows[i]) ? END : index.next(cursors[i]);
            }
        }
        flush(probe, count, pairs);
    }

    private int dropEnded(int active) {
        int kept = 0;
        for (int i = 0; i < active; i++) {
            int cursor = cursors[i];
            activeRows[kept] = activeRows[i];
            cursors[kept] = cursor;
            kept += ~cursor >>> 31;
        }
        return kept;
    }

    private void flush(Batch probe, int candidateCount, Pairs pairs) {
        cancellation.check();
        int count = candidateCount;
        if (condition != null && count > 0) {
            condition.predicate.select(condition.operands.assemble(probe, probeRows, buildRows, count), passed);
            count = passed.count();
            int[] kept = passed.rows();
            for (int i = 0; i < count; i++) {
                probeRows[i] = probeRows[kept[i]];
                buildRows[i] = buildRows[kept[i]];
            }
        }
        if (count > 0) {
            pairs.accept(probeRows, buildRows, count);
        }
    }
}
