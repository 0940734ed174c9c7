package dev.tarn.engine.planner.binding;

import static dev.tarn.engine.planner.binding.ScalarRewriter.fieldsOf;
import static dev.tarn.engine.planner.binding.ScalarRewriter.not;
import static dev.tarn.engine.planner.binding.ScalarRewriter.notIf;
import static dev.tarn.engine.planner.binding.ScalarRewriter.over;

import dev.tarn.engine.planner.typing.Comparisons;
import dev.tarn.execution.expression.Expression.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Rewrites the comparisons of a value or a row with another, with a range, with a list or with a subquery. */
record ComparisonRewriter(ScalarRewriter scalars, UnaryOperator<SqlNode> queries) {
    private static final ScalarOperator IN = new ScalarOperator("IN", Comparisons::in);
    private static final ScalarOperator BETWEEN = new ScalarOperator("BETWEEN", Comparisons::between);

    SqlNode rewrite(SqlCall call) {
        SqlOperator operator = call.getOperator();
        return switch (call.getKind()) {
            case IS_NOT_DISTINCT_FROM -> compare(Comparison.IDENTICAL, call, call.operand(0), call.operand(1));
            case IS_DISTINCT_FROM -> not(compare(Comparison.IDENTICAL, call, call.operand(0), call.operand(1)));
            case BETWEEN -> between(call, (SqlBetweenOperator) operator);
            case IN -> in(call);
            case NOT_IN -> not(in(call));
            case SOME -> any(comparison(((SqlQuantifyOperator) operator).comparisonKind), call);
            case ALL -> not(any(comparison(((SqlQuantifyOperator) operator).comparisonKind.negateNullSafe()), call));
            default -> compare(comparison(call.getKind()), call, call.operand(0), call.operand(1));
        };
    }

    private SqlNode compare(Comparison comparison, SqlCall call, SqlNode left, SqlNode right) {
        List<SqlNode> fields = new ArrayList<>(scalars.rewriteAll(fieldsOf(left)));
        int width = fields.size();
        fields.addAll(scalars.rewriteAll(fieldsOf(right)));
        return over(ScalarOperator.comparison(comparison, width), call, fields);
    }

    private SqlNode between(SqlCall call, SqlBetweenOperator operator) {
        SqlNode value = call.operand(0);
        return notIf(
                operator.isNegated(),
                value.getKind() == SqlKind.ROW
                        ? over(
                                ScalarOperator.AND,
                                call,
                                compare(Comparison.GREATER_OR_EQUAL, call, value, call.operand(1)),
                                compare(Comparison.LESS_OR_EQUAL, call, value, call.operand(2)))
                        : scalars.apply(BETWEEN, call));
    }

    private SqlNode in(SqlCall call) {
        SqlNode value = call.operand(0);
        if (value.getKind() == SqlKind.ROW || !(call.operand(1) instanceof SqlNodeList candidates)) {
            return any(Comparison.EQUAL, call);
        }
        return over(
                IN,
                call,
                scalars.rewriteAll(
                        Stream.concat(Stream.of(value), candidates.stream()).toList()));
    }

    private SqlNode any(Comparison comparison, SqlCall call) {
        if (call.operand(1) instanceof SqlNodeList candidates) {
            return over(
                    ScalarOperator.OR,
                    call,
                    candidates.stream()
                            .map(candidate -> compare(comparison, call, call.operand(0), candidate))
                            .toList());
        }
        List<SqlNode> operands = new ArrayList<>(scalars.rewriteAll(fieldsOf(call.operand(0))));
        operands.add(queries.apply(call.operand(1)));
        return over(SubqueryOperator.any(comparison), call, operands);
    }

    private static Comparison comparison(SqlKind kind) {
        return switch (kind) {
            case EQUALS -> Comparison.EQUAL;
            case NOT_EQUALS -> Comparison.NOT_EQUAL;
            case LESS_THAN -> Comparison.LESS;
            case LESS_THAN_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case GREATER_THAN -> Comparison.GREATER;
            case GREATER_THAN_OR_EQUAL -> Comparison.GREATER_OR_EQUAL;
            default -> throw new IllegalArgumentException(kind + " is no comparison");
        };
    }
}
