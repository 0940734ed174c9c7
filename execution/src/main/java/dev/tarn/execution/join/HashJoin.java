package dev.tarn.execution.join;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.RangeSource;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.PlanNode;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A join whose build side has been collected. The probe side runs through {@link #probe}, then come the leftovers. */
public final class HashJoin {
    private final PlanNode.Join join;
    private final RowStore store;
    private final BuildRows build;
    private final JoinIndex index;
    private final boolean[] buildMatched;
    private final QueryContext context;
    private final Arena arena;

    public HashJoin(PlanNode.Join join, RowStore store, QueryContext context, Arena arena) {
        this.join = join;
        this.store = store;
        this.build = new BuildRows(store);
        this.index = new JoinIndex(store, join.keys(), row -> true, context, arena);
        int flagCount = join.kind().keepsUnmatchedBuildRows() ? store.rowCount() : 0;
        // A flag for each row, and its place in the list of the unmatched.
        arena.charge((1L + Integer.BYTES) * flagCount);
        this.buildMatched = new boolean[flagCount];
        this.context = context;
        this.arena = arena;
    }

    public boolean canMatch() {
        return !index.isEmpty();
    }

    /** The values that a probe row needs in one key to find a match. */
    public Domain keyDomain(int key) {
        return index.domain(key);
    }

    /** The output columns that are not wanted may be left out of the batches, as nulls. */
    public Operator probe(BitSet wanted) {
        return switch (join.kind()) {
            case INNER, LEFT, RIGHT, FULL ->
                (next, scratch) -> {
                    PairAssembler assembler = new PairAssembler(join, build, wanted, scratch);
                    return new PairProbe(join, matcher(index, scratch), assembler, buildMatched, next, scratch);
                };
            case SEMI, ANTI, MARK ->
                (next, scratch) -> new ExistenceProbe(join, matcher(index, scratch), null, next, scratch);
            case MARK_IN -> inProbe();
        };
    }

    /** The build rows that an outer join keeps although nothing matched them. */
    public Source<?> unmatchedBuildRows() {
        int[] rows = IntStream.range(0, buildMatched.length)
                .filter(row -> !buildMatched[row])
                .toArray();
        return new RangeSource(rows.length, context, scratch -> {
            RowStore.Reader reader = store.newReader(scratch);
            Vector[] probeNulls = nulls(join.probe().types(), scratch);
            return (first, count) -> new Batch(count, probeNulls).append(reader.read(rows, (int) first, count));
        });
    }

    private Operator inProbe() {
        List<JoinKey> others = join.keys().subList(1, join.keys().size());
        Vector compared = store.column(join.keys().get(0).build());
        JoinIndex anyRow = new JoinIndex(store, others, row -> true, context, arena);
        JoinIndex nullRow = new JoinIndex(store, others, compared::isNull, context, arena);
        return (next, scratch) -> new ExistenceProbe(
                join,
                matcher(index, scratch),
                new ExistenceProbe.UnknownMatchers(matcher(anyRow, scratch), matcher(nullRow, scratch)),
                next,
                scratch);
    }

    private Matcher matcher(JoinIndex of, Arena scratch) {
        return new Matcher(join, build, of, context, scratch);
    }

    static Vector[] nulls(List<Type> types, Arena arena) {
        return types.stream().map(type -> ConstantVector.of(type, null, arena)).toArray(Vector[]::new);
    }
}
