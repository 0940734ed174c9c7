package dev.tarn.execution.scan;

import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.expression.Predicate;
import dev.tarn.projection.PartitionFilter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan's filters as a walk sees them: domains to guide it, and an evaluation of what those cannot express. */
public final class KeyFilter implements PartitionFilter {
    private final int firstKey;
    private final int keyCount;
    private final Constraint constraint;
    private final List<Conjunct> evaluated;
    private final List<RuntimeFilter> runtimeFilters;

    // Guarded by this. One evaluation serves all workers, since it takes far less time than the listing before it.
    private final ExpressionCompiler compiler;
    private final Map<BitSet, List<Predicate>> predicatesByKnownKeys = new HashMap<>();
    private final List<FlatVector> vectors;
    private final Selection passed = new Selection();

    /** The filters number their columns so that the keys start at {@code firstKey}. */
    KeyFilter(
            List<Column> keys,
            int firstKey,
            List<Conjunct> conjuncts,
            List<RuntimeFilter> runtimeFilters,
            QueryContext context,
            Arena arena) {
        this.firstKey = firstKey;
        this.keyCount = keys.size();
        this.compiler = new ExpressionCompiler(context, arena);
        this.vectors =
                keys.stream().map(key -> new FlatVector(key.type(), arena)).toList();
        this.runtimeFilters =
                runtimeFilters.stream().filter(filter -> isKey(filter.column())).toList();
        this.constraint = Constraints.allOf(Stream.concat(
                        conjuncts.stream().map(Conjunct::constraint),
                        runtimeFilters.stream()
                                .map(filter -> Constraint.of(
                                        filter.column(), filter.domain().get())))
                .map(whole -> Constraints.project(whole, firstKey, keyCount))
                .toList());
        this.evaluated = conjuncts.stream().filter(this::needsEvaluation).toList();
    }

    /** For filters whose columns are the keys alone. */
    public static KeyFilter of(List<Column> keys, List<Expression> filters, QueryContext context, Arena arena) {
        return new KeyFilter(keys, 0, Conjunct.of(filters, context), List.of(), context, arena);
    }

    @Override
    public Constraint constraint() {
        return constraint;
    }

    @Override
    public BitSet mayMatch(List<@Nullable Object[]> candidates, BitSet known) {
        BitSet matching = new BitSet();
        matching.set(0, candidates.size());
        for (RuntimeFilter filter : runtimeFilters) {
            int key = filter.column() - firstKey;
            // It may have narrowed since the constraint was made.
            Domain domain = filter.domain().get();
            for (int i = 0; known.get(key) && i < candidates.size(); i++) {
                if (!domain.contains(candidates.get(i)[key])) {
                    matching.clear(i);
                }
            }
        }
        if (!evaluated.isEmpty()) {
            evaluate(candidates, known, matching);
        }
        return matching;
    }

    @Override
    public boolean judges(int column) {
        return evaluated.stream().anyMatch(conjunct -> conjunct.columns().get(firstKey + column));
    }

    private boolean isKey(int column) {
        return column >= firstKey && column < firstKey + keyCount;
    }

    /** Even an exact filter does if it has several boxes, which may have been widened when all were put together. */
    private boolean needsEvaluation(Conjunct conjunct) {
        Constraint own = conjunct.constraint();
        return conjunct.columns().stream().anyMatch(this::isKey)
                && (!own.exact() || (own.boxes().size() > 1 && !constraint.exact()));
    }

    private synchronized void evaluate(List<@Nullable Object[]> candidates, BitSet known, BitSet matching) {
        for (Predicate predicate : predicatesByKnownKeys.computeIfAbsent((BitSet) known.clone(), this::compile)) {
            int[] remaining = matching.stream().toArray();
            for (int from = 0; from < remaining.length; from += Batch.CAPACITY) {
                int[] indexes = Arrays.copyOfRange(remaining, from, Math.min(from + Batch.CAPACITY, remaining.length));
                dropRejected(predicate, batchOf(candidates, indexes, known), indexes, matching);
            }
        }
    }

    private List<Predicate> compile(BitSet known) {
        BitSet columns = new BitSet();
        known.stream().forEach(key -> columns.set(firstKey + key));
        return evaluated.stream()
                .map(conjunct -> conjunct.relaxedTo(columns))
                .filter(relaxed -> !relaxed.equals(Expressions.TRUE))
                .map(compiler::compilePredicate)
                .toList();
    }

    private Batch batchOf(List<@Nullable Object[]> candidates, int[] indexes, BitSet known) {
        Vector[] columns = new Vector[firstKey + keyCount];
        for (int key = known.nextSetBit(0); key >= 0; key = known.nextSetBit(key + 1)) {
            FlatVector vector = vectors.get(key).reset(indexes.length);
            for (int row = 0; row < indexes.length; row++) {
                vector.set(row, candidates.get(indexes[row])[key]);
            }
            columns[firstKey + key] = vector;
        }
        return new Batch(indexes.length, columns);
    }

    private void dropRejected(Predicate predicate, Batch batch, int[] indexes, BitSet matching) {
        try {
            predicate.select(batch, passed);
        } catch (TarnException leftToTheRows) {
            return;
        }
        for (int index : indexes) {
            matching.clear(index);
        }
        for (int i = 0; i < passed.count(); i++) {
            matching.set(indexes[passed.rows()[i]]);
        }
    }
}
