package dev.tarn.execution.expression;

import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Or;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites conditions so that every IN has only literals, none of them NULL, chains of equalities are INs, and no nested
 * values are compared.
 */
final class InLists {
    private static final int EQUALITIES_WORTH_A_SET = 4;

    private InLists() {}

    /** Rewrites one node, whose children are done. */
    static Expression normalize(Expression expression) {
        if ((expression instanceof In || expression instanceof Compare)
                && Expressions.children(expression).get(0).type().isNested()) {
            return NestedExpressions.comparingKeys(expression);
        }
        if (expression instanceof In in) {
            return separateLiterals(in);
        }
        return expression instanceof Or or && or.terms().size() >= EQUALITIES_WORTH_A_SET ? gather(or) : expression;
    }

    private static Expression separateLiterals(In in) {
        List<Expression> literals = new ArrayList<>();
        List<Expression> terms = new ArrayList<>();
        for (Expression candidate : in.candidates()) {
            if (isValue(candidate)) {
                literals.add(candidate);
            } else {
                terms.add(new Compare(Comparison.EQUAL, in.value(), candidate));
            }
        }
        if (!literals.isEmpty()) {
            terms.add(0, new In(in.value(), literals));
        }
        return Expressions.or(terms);
    }

    /** Only neighbours are merged, so that a term still guards those after it. */
    private static Expression gather(Or or) {
        List<Expression> terms = or.terms();
        List<Expression> merged = new ArrayList<>();
        int start = 0;
        while (start < terms.size()) {
            Expression subject = subject(terms.get(start));
            List<Expression> literals = new ArrayList<>();
            for (int i = start; subject != null && i < terms.size() && subject.equals(subject(terms.get(i))); i++) {
                literals.add(((Compare) terms.get(i)).right());
            }
            boolean asSet = literals.size() >= EQUALITIES_WORTH_A_SET;
            merged.add(subject != null && asSet ? new In(subject, literals) : terms.get(start));
            start += asSet ? literals.size() : 1;
        }
        return Expressions.or(merged);
    }

    private static @Nullable Expression subject(Expression term) {
        return term instanceof Compare compare
                        && compare.comparison() == Comparison.EQUAL
                        && isValue(compare.right())
                        && Expressions.isDeterministic(compare.left())
                ? compare.left()
                : null;
    }

    private static boolean isValue(Expression expression) {
        return expression instanceof Literal literal && literal.value() != null;
    }
}
