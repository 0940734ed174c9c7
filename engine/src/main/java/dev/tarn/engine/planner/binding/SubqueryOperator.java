package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Comparisons;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Comparison;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A subquery in an expression. The query is its last operand, after the values that are compared with its rows. */
final class SubqueryOperator extends OpaqueOperator {
    static final SubqueryOperator VALUE = new SubqueryOperator("subquery", null);
    static final SubqueryOperator EXISTS = new SubqueryOperator("EXISTS", null);

    private final @Nullable Comparison comparison;

    // Of this kind, Calcite's converter leaves the query alone until it is asked for the whole call.
    private SubqueryOperator(String name, @Nullable Comparison comparison) {
        super(name, SqlKind.EXISTS);
        this.comparison = comparison;
    }

    /** {@code values <comparison> ANY (query)}, which is IN for an equality. */
    static SubqueryOperator any(Comparison comparison) {
        return new SubqueryOperator(comparison + " ANY", comparison);
    }

    /** Compares the values with a row of the query. */
    Expression test(List<Operand> values, List<Operand> row) {
        return Comparisons.compareRows(requireNonNull(comparison), values, row).expression();
    }

    @Override
    public boolean argumentMustBeScalar(int ordinal) {
        return false;
    }

    @Override
    RelDataType resultType(List<RelDataType> operandTypes) {
        int last = operandTypes.size() - 1;
        List<RelDataTypeField> fields = operandTypes.get(last).getFieldList();
        int expected = Math.max(last, 1);
        if (!equals(EXISTS) && fields.size() != expected) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY,
                    "The subquery gives " + fields.size() + " columns, and must give " + expected + " here");
        }
        if (comparison != null) {
            test(
                    operandTypes.stream().limit(last).map(CalciteTypes::standIn).toList(),
                    fields.stream()
                            .map(field -> CalciteTypes.standIn(field.getType()))
                            .toList());
        }
        return equals(VALUE) ? fields.get(0).getType() : CalciteTypes.toCalcite(Type.BOOLEAN);
    }
}
