package dev.tarn.engine.planner.binding;

import dev.tarn.engine.planner.typing.Operand;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;

/**
 * A call with OVER. To Calcite it is a scalar of all the expressions in it, so those are resolved, checked against
 * GROUP BY and searched for aggregates like any others.
 */
final class WindowOperator extends OpaqueOperator {
    private final WindowShape shape;

    WindowOperator(WindowShape shape) {
        super(shape.toString(), SqlKind.OTHER_FUNCTION);
        this.shape = shape;
    }

    WindowShape shape() {
        return shape;
    }

    @Override
    RelDataType resultType(List<RelDataType> operandTypes) {
        List<Operand> operands =
                operandTypes.stream().map(CalciteTypes::standIn).toList();
        return CalciteTypes.toCalcite(shape.bind(operands, 0, 0).type());
    }
}
