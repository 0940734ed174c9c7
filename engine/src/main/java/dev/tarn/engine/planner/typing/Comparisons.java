package dev.tarn.engine.planner.typing;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.expression.NestedExpressions;
import dev.tarn.execution.function.Coercions;
import dev.tarn.execution.function.Conversion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Comparisons, IN lists and BETWEEN. */
public final class Comparisons {
    private static final int MAX_REPEATED_SIZE = 100_000;

    private Comparisons() {}

    public static Operand compare(Comparison comparison, Operand left, Operand right) {
        return condition(bind(comparison, left, right));
    }

    /** What {@link #bind} gave, in the form that the planner's rules may see: with no nested values compared. */
    static Operand condition(Expression test) {
        return Operand.of(NestedExpressions.comparingKeys(test));
    }

    /** Rows of several fields are equal if all of their fields are, and else ordered by the first that are not. */
    public static Operand compareRows(Comparison comparison, List<Operand> left, List<Operand> right) {
        if (left.size() != right.size() && (isStruct(left) || isStruct(right))) {
            return compare(comparison, asOne(left), asOne(right));
        }
        if (left.size() != right.size()) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH, "Cannot compare " + left.size() + " values with " + right.size());
        }
        List<Expression> fields = IntStream.range(0, left.size())
                .<Expression>mapToObj(i -> bind(comparison, left.get(i), right.get(i)))
                .toList();
        List<Expression> tests =
                fields.stream().map(NestedExpressions::comparingKeys).toList();
        if (fields.size() > 1 && comparison == Comparison.NOT_EQUAL) {
            return Operand.of(Expressions.or(tests));
        }
        if (fields.size() > 1 && comparison != Comparison.EQUAL && comparison != Comparison.IDENTICAL) {
            return Operand.of(ordered(fields));
        }
        return Operand.of(Expressions.and(tests));
    }

    /** The value and then the candidates, which make one list for each type in which they are compared with it. */
    public static Operand in(List<Operand> operands) {
        return Lambdas.drawingOnce(operands.get(0), value -> in(value, operands.subList(1, operands.size())));
    }

    private static Operand in(Operand tested, List<Operand> written) {
        Map<Expression, List<Expression>> lists = new LinkedHashMap<>();
        for (Operand candidate : written) {
            Compare test = bind(Comparison.EQUAL, tested, candidate);
            lists.computeIfAbsent(test.left(), value -> new ArrayList<>()).add(test.right());
        }
        if (copies(tested.expression()) > MAX_REPEATED_SIZE) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "The value in IN is too complex. Compute it in a subquery");
        }
        if (lists.size() > 1 || tested.expression().type().isNested()) {
            checkRepeatable(tested.expression(), "IN");
        }
        List<Expression> terms = new ArrayList<>();
        lists.forEach((value, candidates) -> terms.add(NestedExpressions.comparingKeys(new In(value, candidates))));
        return Operand.of(Expressions.or(terms));
    }

    /** How often the most repeated part is computed, since an IN repeats its value for each candidate that is no literal. */
    private static double copies(Expression expression) {
        if (expression instanceof In in) {
            long literals = in.candidates().stream()
                    .filter(candidate -> candidate instanceof Expression.Literal literal && literal.value() != null)
                    .count();
            return copies(in.value()) * (double) (in.candidates().size() - literals + Math.min(literals, 1));
        }
        return Expressions.children(expression).stream()
                .mapToDouble(Comparisons::copies)
                .max()
                .orElse(1);
    }

    public static Operand between(List<Operand> operands) {
        return Lambdas.drawingOnce(operands.get(0), value -> {
            Compare low = bind(Comparison.GREATER_OR_EQUAL, value, operands.get(1));
            checkRepeatable(low.left(), "BETWEEN");
            return Logic.and(List.of(condition(low), compare(Comparison.LESS_OR_EQUAL, value, operands.get(2))));
        });
    }

    private static Expression ordered(List<Expression> fields) {
        Compare first = (Compare) fields.get(0);
        if (fields.size() == 1) {
            return NestedExpressions.comparingKeys(first);
        }
        checkRepeatable(first, "a comparison of rows");
        boolean less = first.comparison() == Comparison.LESS || first.comparison() == Comparison.LESS_OR_EQUAL;
        Expression tie = NestedExpressions.comparingKeys(new Compare(Comparison.EQUAL, first.left(), first.right()));
        return Expressions.or(List.of(
                NestedExpressions.comparingKeys(
                        new Compare(less ? Comparison.LESS : Comparison.GREATER, first.left(), first.right())),
                Expressions.and(List.of(tie, ordered(fields.subList(1, fields.size()))))));
    }

    /** For a construct that evaluates its value more than once, and so doubles each time that it is nested. */
    static void checkRepeatable(Expression value, String construct) {
        if (!Expressions.isDeterministic(value)) {
            throw TarnException.notSupported(construct + " on a random value; compute the value in a subquery");
        }
        if (Expressions.size(value) > MAX_REPEATED_SIZE) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The value in " + construct + " is too complex. Compute it in a subquery");
        }
    }

    static Compare bind(Comparison comparison, Operand left, Operand right) {
        if (Type.JSON.equals(left.type()) || Type.JSON.equals(right.type())) {
            return bind(comparison, jsonAsText(left), jsonAsText(right));
        }
        Type type = comparisonType(left, right);
        return new Compare(comparison, comparedAs(left, type), comparedAs(right, type));
    }

    private static Operand jsonAsText(Operand value) {
        return Type.JSON.equals(value.type()) ? Operand.of(value.as(Type.VARCHAR)) : value;
    }

    private static boolean isStruct(List<Operand> fields) {
        return fields.size() == 1 && fields.get(0).expression().type().kind() == Kind.STRUCT;
    }

    private static Operand asOne(List<Operand> fields) {
        return fields.size() == 1 ? fields.get(0) : Structs.row(fields);
    }

    /** A cast would round text that has more digits than the type. */
    private static Expression comparedAs(Operand operand, Type type) {
        boolean mayRound = type.kind() == Kind.DECIMAL
                && Type.VARCHAR.equals(operand.type())
                && Literals.exactlyAs(operand.expression(), type) == null;
        return mayRound
                ? new Call(Conversion.AS_NUMBER.function(), List.of(operand.expression()), type)
                : operand.as(type);
    }

    /** A literal takes the other side's type where that loses nothing, so that a column is compared as it is stored. */
    private static Type comparisonType(Operand left, Operand right) {
        Type leftType = left.type();
        Type rightType = right.type();
        if (leftType == null || rightType == null) {
            return Operand.commonTypeOrText(List.of(left, right));
        }
        if (Literals.exactlyAs(right.expression(), leftType) != null) {
            return leftType;
        }
        if (Literals.exactlyAs(left.expression(), rightType) != null) {
            return rightType;
        }
        return Coercions.comparisonType(leftType, rightType)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "Cannot compare " + leftType + " with " + rightType + ". Cast one of them"));
    }
}
