package dev.tarn.execution.expression;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Lambda;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Parameter;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.expression.Expression.Variable;
import dev.tarn.execution.function.Functions;
import dev.tarn.execution.function.NestedOperator;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes expressions as SQL for people to read: long lists are cut short. */
record ExpressionPrinter(IntFunction<String> columnNames) {
    private static final int LONGEST_LIST = 20;

    String print(Expression expression) {
        List<Expression> children = Expressions.children(expression);
        String operator = operator(expression);
        if (operator != null) {
            return list(children, operator, this::operand);
        } else if (expression instanceof ColumnRef column) {
            return columnNames.apply(column.index());
        } else if (expression instanceof Literal literal) {
            return literal(literal);
        } else if (expression instanceof Variable variable) {
            return variable.name();
        } else if (expression instanceof Lambda lambda) {
            return "(" + String.join(", ", lambda.parameters()) + ") -> " + print(lambda.body());
        } else if (expression instanceof Call call
                && call.function().equals(NestedOperator.FIELD.function())
                && children.get(1) instanceof Literal index
                && index.value() instanceof Long field) {
            return operand(children.get(0)) + "."
                    + children.get(0).type().children().get(field.intValue()).name();
        } else if (expression instanceof Parameter parameter) {
            return "?" + (parameter.index() + 1);
        } else if (expression instanceof Cast cast) {
            return "CAST(" + print(cast.value()) + " AS " + cast.type() + ")";
        } else if (expression instanceof Not not) {
            return "NOT " + operand(not.value());
        } else if (expression instanceof IsNull isNull) {
            return operand(isNull.value()) + " IS NULL";
        } else if (expression instanceof In in) {
            return operand(in.value()) + " IN (" + list(in.candidates(), ", ", this::print) + ")";
        } else if (expression instanceof Case choice) {
            String branches = list(
                    choice.branches(),
                    " ",
                    when -> "WHEN " + print(when.condition()) + " THEN " + print(when.result()));
            return "CASE " + branches + " ELSE " + print(choice.otherwise()) + " END";
        }
        String name =
                expression instanceof Call call ? call.function() : expression instanceof Try ? "try" : "coalesce";
        return name + "(" + list(children, ", ", this::print) + ")";
    }

    private String operand(Expression expression) {
        boolean compound = expression instanceof Expression.Condition || operator(expression) != null;
        return compound ? "(" + print(expression) + ")" : print(expression);
    }

    private static @Nullable String operator(Expression expression) {
        if (expression instanceof Compare compare) {
            return switch (compare.comparison()) {
                case EQUAL -> " = ";
                case NOT_EQUAL -> " <> ";
                case LESS -> " < ";
                case LESS_OR_EQUAL -> " <= ";
                case GREATER -> " > ";
                case GREATER_OR_EQUAL -> " >= ";
                case IDENTICAL -> " IS NOT DISTINCT FROM ";
            };
        }
        if (expression instanceof Call call) {
            String symbol = Functions.operator(call.function());
            return symbol == null ? null : " " + symbol + " ";
        }
        return expression instanceof And ? " AND " : expression instanceof Or ? " OR " : null;
    }

    private static String literal(Literal literal) {
        Type type = literal.type();
        if (literal.value() == null) {
            return "NULL";
        }
        String text = ValueText.format(type, literal.value(), ZoneOffset.UTC);
        if (type.isNumeric() || type.kind() == Kind.BOOLEAN) {
            return text;
        }
        return (type.kind() == Kind.VARCHAR ? "'" : type + " '") + text.replace("'", "''") + "'";
    }

    private static <T> String list(List<T> items, String separator, Function<T, String> printer) {
        String shown = items.stream().limit(LONGEST_LIST).map(printer).collect(joining(separator));
        return items.size() > LONGEST_LIST
                ? shown + separator + "... " + (items.size() - LONGEST_LIST) + " more"
                : shown;
    }
}
