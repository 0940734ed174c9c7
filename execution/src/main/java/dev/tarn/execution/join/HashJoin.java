package dev.tarn.execution.join;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.KeySieve;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A join with build rows that lie in memory. The probe side runs through {@link #probe}, then come the leftovers. */
final class HashJoin {
    private final PlanNode.Join join;
    private final RowStore store;
    private final BuildRows rows;
    private final JoinIndex index;
    private final @Nullable JoinIndex anyRowIndex;
    private final @Nullable JoinIndex nullRowIndex;
    private final boolean[] matchedRows;
    private final QueryContext context;

    HashJoin(PlanNode.Join join, RowStore store, QueryContext context, Arena arena) {
        this.join = join;
        this.store = store;
        this.rows = new BuildRows(store);
        this.context = context;
        List<JoinKey> keys = join.keys();
        List<Inequality> inequalities =
                keys.isEmpty() && store.rowCount() >= SortedIndex.FEWEST_ROWS ? Inequality.allOf(join) : List.of();
        this.index = inequalities.isEmpty()
                ? index(keys, null, arena)
                : new SortedIndex(store, inequalities, context, arena);
        if (join.kind() == JoinKind.MARK_IN) {
            List<JoinKey> others = keys.subList(1, keys.size());
            FlatVector compared = store.column(keys.get(0).build());
            this.anyRowIndex = index(others, null, arena);
            this.nullRowIndex = compared.mayHaveNulls() ? index(others, compared, arena) : null;
        } else {
            this.anyRowIndex = null;
            this.nullRowIndex = null;
        }
        int flagCount = join.kind().judgesBuildRows() ? store.rowCount() : 0;
        arena.charge(flagCount);
        this.matchedRows = new boolean[flagCount];
    }

    /** What a join of this many build rows takes, if they take so many bytes themselves. */
    static long bytesFor(PlanNode.Join join, long rowCount, long rowBytes) {
        return rowBytes + rowCount * JoinIndex.BYTES_PER_ROW * (join.kind() == JoinKind.MARK_IN ? 2 : 1);
    }

    static Vector[] nulls(List<Type> types, Arena arena) {
        return types.stream().map(type -> ConstantVector.of(type, null, arena)).toArray(Vector[]::new);
    }

    /** The exact set of the values of the only key, if the index has it anyway. */
    Optional<KeySieve> readySieve() {
        return join.keys().size() == 1 && index instanceof DenseIndex dense
                ? Optional.of(dense.present())
                : Optional.empty();
    }

    /**
     * @param wanted the other output columns may be left out of the batches, as nulls
     * @param undecided see {@link Prober}
     */
    Operator probe(BitSet wanted, @Nullable Sink undecided) {
        return (next, scratch) -> new Prober(
                join, this, wanted, next, undecided == null ? null : undecided.newConsumer(scratch), scratch);
    }

    /** What the join owes to the build rows, once they have met all probe rows. */
    Source<?> leftovers() {
        return new RangeSource(matchedRows.length, context, Leftovers::new);
    }

    BuildRows rows() {
        return rows;
    }

    /** Empty unless the join judges build rows. Workers share the flags, and only ever set them. */
    boolean[] matchedRows() {
        return matchedRows;
    }

    Matcher newMatcher(Arena scratch) {
        return newMatcher(index, scratch);
    }

    Prober.@Nullable UnknownMatchers newUnknownMatchers(Arena scratch) {
        return anyRowIndex == null
                ? null
                : new Prober.UnknownMatchers(
                        newMatcher(anyRowIndex, scratch),
                        nullRowIndex == null ? null : newMatcher(nullRowIndex, scratch));
    }

    private Matcher newMatcher(JoinIndex of, Arena scratch) {
        return new Matcher(join, rows, of, context, scratch);
    }

    private JoinIndex index(List<JoinKey> keys, @Nullable FlatVector onlyWhereNull, Arena arena) {
        return JoinIndex.of(new IndexedRows(store, keys, onlyWhereNull), context, arena);
    }

    private final class Leftovers implements RangeSource.Rows {
        private final RowStore.Reader reader;
        private final Vector[] probeNulls;
        private final FlatVector marks;
        private final int[] chosen = new int[Batch.CAPACITY];

        Leftovers(Arena scratch) {
            this.reader = store.newReader(scratch);
            this.probeNulls = nulls(join.kind().givesPairs() ? join.probe().types() : List.of(), scratch);
            this.marks = new FlatVector(Type.BOOLEAN, scratch);
        }

        @Override
        public Batch read(long first, int count) {
            if (join.kind() == JoinKind.BUILD_MARK) {
                marks.reset(count);
                for (int i = 0; i < count; i++) {
                    marks.setLong(i, matchedRows[(int) first + i] ? 1 : 0);
                }
                return reader.readRange((int) first, count).append(marks);
            }
            boolean kept = join.kind() == JoinKind.BUILD_SEMI;
            int keptCount = 0;
            for (int row = (int) first; row < first + count; row++) {
                chosen[keptCount] = row;
                keptCount += matchedRows[row] == kept ? 1 : 0;
            }
            return new Batch(keptCount, probeNulls).append(reader.read(chosen, 0, keptCount));
        }
    }
}
