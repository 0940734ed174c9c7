package dev.tarn.engine.planner.binding;

import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.aggregate.AggregateFunctions;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** An aggregate of Tarn's, or {@code grouping}, which Calcite can treat as one. */
final class AggregateOperator extends SqlAggFunction {
    static final String GROUPING = "grouping";

    AggregateOperator(String name) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                null,
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.FORBIDDEN);
    }

    /** The name is in lower case. */
    static boolean exists(String name) {
        return name.equals(GROUPING) || AggregateFunctions.names().contains(name);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        List<RelDataType> types = call.getOperandList().stream()
                .map(operand -> validator.deriveType(scope, operand))
                .toList();
        return SqlErrors.at(call, () -> resultType(types));
    }

    @Override
    public RelDataType inferReturnType(SqlOperatorBinding binding) {
        return resultType(binding.collectOperandTypes());
    }

    private RelDataType resultType(List<RelDataType> types) {
        List<Operand> operands = types.stream().map(CalciteTypes::standIn).toList();
        return CalciteTypes.toCalcite(
                getName().equals(GROUPING)
                        ? Type.INTEGER
                        : Calls.aggregate(getName(), operands).returnType());
    }
}
