package dev.tarn.engine.planner.typing;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.expression.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Conditions, and the choices that are made by them. */
public final class Logic {
    private Logic() {}

    public static Expression condition(Operand operand) {
        Type type = operand.type();
        if (type != null && type.kind() != Kind.BOOLEAN) {
            throw new TarnException(ErrorCode.TYPE_MISMATCH, "A condition must be BOOLEAN, not " + type);
        }
        return operand.as(Type.BOOLEAN);
    }

    public static Operand and(List<Operand> terms) {
        return Operand.of(Expressions.and(terms.stream().map(Logic::condition).toList()));
    }

    public static Operand or(List<Operand> terms) {
        return Operand.of(Expressions.or(terms.stream().map(Logic::condition).toList()));
    }

    public static Operand not(Operand value) {
        return Operand.of(new Not(condition(value)));
    }

    public static Operand isNull(Operand value) {
        return Operand.of(new IsNull(value.expression()));
    }

    public static Operand isTrue(Operand value) {
        return Operand.of(new Compare(Comparison.IDENTICAL, condition(value), Expressions.TRUE));
    }

    /** An aggregate's argument, which must not fail on the rows that its FILTER drops. */
    public static Operand guarded(Operand value, Operand filter) {
        boolean isPlain =
                value.type() == null || Expressions.children(value.expression()).isEmpty();
        return isPlain || !Expressions.isDeterministic(condition(filter))
                ? value
                : searchedCase(List.of(filter, value, Operand.untypedNull()));
    }

    /** Pairs of a condition and a result, and then the result for all other rows. */
    public static Operand searchedCase(List<Operand> operands) {
        Operand otherwise = operands.get(operands.size() - 1);
        List<Operand> results = new ArrayList<>(List.of(otherwise));
        for (int i = 1; i < operands.size(); i += 2) {
            results.add(operands.get(i));
        }
        Type type = Operand.commonTypeOrText(results);
        List<When> branches = new ArrayList<>();
        Set<Expression> compared = new HashSet<>();
        for (int i = 1; i < operands.size(); i += 2) {
            Expression condition = condition(operands.get(i - 1));
            if (condition instanceof Compare test
                    && test.comparison() == Comparison.EQUAL
                    && !compared.add(test.left())) {
                Comparisons.checkRepeatable(test.left(), "CASE");
            }
            branches.add(new When(condition, operands.get(i).as(type)));
        }
        return Operand.commonType(results) == null
                ? Operand.untypedNull()
                : Operand.of(new Case(branches, otherwise.as(type)));
    }
}
