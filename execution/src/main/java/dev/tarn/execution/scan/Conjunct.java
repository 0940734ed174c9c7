package dev.tarn.execution.scan;

import static dev.tarn.execution.expression.Expressions.FALSE;
import static dev.tarn.execution.expression.Expressions.TRUE;

import dev.tarn.core.domain.Constraint;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.expression.ConstantFolder;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Coalesce;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.expression.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One of a scan's filters, with its constants folded.
 *
 * @param columns those that it names
 * @param prunes whether it may be decided for many rows at once, which a non-deterministic one may not
 */
record Conjunct(Expression condition, BitSet columns, Constraint constraint, boolean prunes) {
    /**
     * In the order in which to evaluate them. A filter may rely on those before it to keep it from failing, so only the
     * exact ones, which are cheap and cannot fail, move to the front. Those on one column become one, such as a range.
     */
    static List<Conjunct> of(List<Expression> filters, QueryContext context) {
        return of(filters, context.settings().get(Setting.DEBUG_PRUNING), context);
    }

    static List<Conjunct> of(List<Expression> filters, boolean pruning, QueryContext context) {
        Map<BitSet, List<Conjunct>> exact = new LinkedHashMap<>();
        List<Conjunct> others = new ArrayList<>();
        for (Expression condition : Expressions.conjuncts(ConstantFolder.fold(Expressions.and(filters), context))) {
            boolean prunes = pruning && Expressions.isDeterministic(condition);
            Constraint constraint = prunes ? Constraints.of(condition) : Constraint.UNKNOWN;
            Conjunct conjunct = new Conjunct(condition, Expressions.columns(condition), constraint, prunes);
            (constraint.exact() ? exact.computeIfAbsent(conjunct.columns, unused -> new ArrayList<>()) : others)
                    .add(conjunct);
        }
        return Stream.concat(exact.values().stream().map(Conjunct::allOf), others.stream())
                .toList();
    }

    private static Conjunct allOf(List<Conjunct> parts) {
        return new Conjunct(
                Expressions.and(parts.stream().map(Conjunct::condition).toList()),
                parts.get(0).columns,
                Constraints.allOf(parts.stream().map(Conjunct::constraint).toList()),
                true);
    }

    /**
     * A condition over the known columns that is FALSE only where this one cannot be TRUE, whatever the others hold. It
     * does not fail for a bad value but is TRUE there, since the rows, if there are any, may never reach the failure.
     */
    Expression relaxedTo(BitSet known) {
        Expression relaxed = prunes ? relax(condition, true, known) : TRUE;
        if (relaxed.equals(TRUE)) {
            return TRUE;
        }
        Expression neverNull = new Coalesce(List.of(relaxed, FALSE));
        return new Coalesce(List.of(new Try(neverNull), TRUE));
    }

    /** TRUE wherever the condition can have the outcome. */
    private static Expression relax(Expression condition, boolean outcome, BitSet known) {
        if (isKnown(condition, known)) {
            return outcome ? condition : new Not(condition);
        }
        if (condition instanceof Not not) {
            return relax(not.value(), !outcome, known);
        }
        if (condition instanceof And and) {
            return relax(and.terms(), outcome, outcome, known);
        }
        if (condition instanceof Case choice
                && choice.branches().stream().allMatch(when -> isKnown(when.condition(), known))) {
            List<When> branches = choice.branches().stream()
                    .map(when -> new When(when.condition(), relax(when.result(), outcome, known)))
                    .toList();
            return new Case(branches, relax(choice.otherwise(), outcome, known));
        }
        return condition instanceof Or or ? relax(or.terms(), outcome, !outcome, known) : TRUE;
    }

    private static Expression relax(List<Expression> terms, boolean outcome, boolean needsAll, BitSet known) {
        List<Expression> informative = terms.stream()
                .map(term -> relax(term, outcome, known))
                .filter(term -> !term.equals(TRUE))
                .toList();
        if (needsAll) {
            return Expressions.and(informative);
        }
        return informative.size() < terms.size() ? TRUE : Expressions.or(informative);
    }

    private static boolean isKnown(Expression expression, BitSet known) {
        return Expressions.columns(expression).stream().allMatch(known::get);
    }
}
