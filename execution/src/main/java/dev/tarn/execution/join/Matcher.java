package dev.tarn.execution.join;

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

/** One worker's search for the pairs of rows that an index offers and that meet the join's condition. */
final class Matcher {
    /** Takes some of the pairs of one probe batch. */
    @FunctionalInterface
    interface Pairs {
        void accept(int[] probeRows, int[] buildRows, int count);
    }

    private record Condition(Predicate predicate, PairAssembler operands) {}

    private final boolean unique;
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
        this.unique = index.isUnique();
        this.lookup = index.newLookup(scratch);
        this.cancellation = context.cancellation();
        this.condition = join.condition()
                .map(expression -> new Condition(
                        new ExpressionCompiler(context, scratch).compilePredicate(expression),
                        new PairAssembler(join, build, Expressions.columns(expression), scratch)))
                .orElse(null);
    }

    static void flag(boolean[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = true;
        }
    }

    void findPairs(Batch probe, Pairs pairs) {
        followChains(probe, lookup.start(probe, activeRows, cursors), null, pairs);
    }

    /** Sets the flag of each probe row that has a match, unless it is to be skipped. */
    void flagProbeRows(Batch probe, @Nullable IntPredicate skipped, boolean[] flags) {
        int active = lookup.start(probe, activeRows, cursors);
        if (skipped != null) {
            active = dropSettled(active, skipped);
        }
        if (condition == null) {
            flag(flags, activeRows, active);
        } else {
            followChains(probe, active, row -> flags[row], (rows, unused, count) -> flag(flags, rows, count));
        }
    }

    /** Sets the flag of each build row that has a match. Workers share the flags, and only ever set them. */
    void flagBuildRows(Batch probe, boolean[] flags) {
        int active = lookup.start(probe, activeRows, cursors);
        if (condition != null) {
            followChains(probe, active, null, (unused, rows, count) -> flag(flags, rows, count));
            return;
        }
        // Whoever flagged a row goes on to flag the rest of its chain.
        while (active > 0) {
            cancellation.check();
            int kept = 0;
            for (int i = 0; i < active; i++) {
                if (!flags[cursors[i]]) {
                    flags[cursors[i]] = true;
                    activeRows[kept] = activeRows[i];
                    cursors[kept++] = cursors[i];
                }
            }
            active = unique ? 0 : advance(kept);
        }
    }

    /** Takes a step along all chains at once, because a branch on the end of each would mostly be mispredicted. */
    private void followChains(Batch probe, int started, @Nullable IntPredicate settled, Pairs pairs) {
        if (unique) {
            flush(probe, activeRows, cursors, started, pairs);
            return;
        }
        int count = 0;
        for (int active = started; active > 0; active = advance(active)) {
            if (count + active > Batch.CAPACITY) {
                flush(probe, probeRows, buildRows, count, pairs);
                count = 0;
                active = settled == null ? active : dropSettled(active, settled);
            }
            System.arraycopy(activeRows, 0, probeRows, count, active);
            System.arraycopy(cursors, 0, buildRows, count, active);
            count += active;
        }
        flush(probe, probeRows, buildRows, count, pairs);
    }

    private int advance(int active) {
        lookup.advance(activeRows, cursors, active);
        return JoinIndex.dropEnded(activeRows, cursors, active);
    }

    private int dropSettled(int active, IntPredicate settled) {
        for (int i = 0; i < active; i++) {
            cursors[i] = settled.test(activeRows[i]) ? JoinIndex.END : cursors[i];
        }
        return JoinIndex.dropEnded(activeRows, cursors, active);
    }

    private void flush(Batch probe, int[] left, int[] right, int candidateCount, Pairs pairs) {
        cancellation.check();
        int count = candidateCount;
        if (condition != null && count > 0) {
            condition.predicate.select(condition.operands.assemble(probe, left, right, count), passed);
            count = passed.count();
            int[] kept = passed.rows();
            for (int i = 0; i < count; i++) {
                left[i] = left[kept[i]];
                right[i] = right[kept[i]];
            }
        }
        if (count > 0) {
            pairs.accept(left, right, count);
        }
    }
}
