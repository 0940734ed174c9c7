package dev.tarn.execution.scan;

import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Match;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.expression.Predicate;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Conjunct}. It is compiled on first use, which for most filters on keys is never. */
final class ConjunctCheck implements RowCheck {
    private final Conjunct conjunct;
    private final ExpressionCompiler compiler;
    private final int[] columns;
    private @Nullable Predicate predicate;

    ConjunctCheck(Conjunct conjunct, ExpressionCompiler compiler) {
        this.conjunct = conjunct;
        this.compiler = compiler;
        this.columns = conjunct.columns().stream().toArray();
    }

    @Override
    public int[] columns() {
        return columns;
    }

    @Override
    public Match judge(IntFunction<Domain> bounds) {
        return conjunct.constraint().test(bounds);
    }

    @Override
    public Domain sought(int column) {
        return conjunct.constraint().domain(column);
    }

    @Override
    public Match judgeConstants(Batch row, IntFunction<Domain> bounds, Selection scratch) {
        Match match = judge(bounds);
        if (match != Match.SOME || !conjunct.prunes()) {
            return match;
        }
        try {
            select(row, scratch);
            return scratch.count() == 0 ? Match.NONE : Match.ALL;
        } catch (TarnException leftToTheRows) {
            return Match.SOME;
        }
    }

    @Override
    public void select(Batch batch, Selection passed) {
        if (predicate == null) {
            predicate = compiler.compilePredicate(conjunct.condition());
        }
        predicate.select(batch, passed);
    }
}
