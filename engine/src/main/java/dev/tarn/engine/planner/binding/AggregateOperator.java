package dev.tarn.engine.planner.binding;

import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.aggregate.AggregateFunctions;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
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
        // In SQL, an aggregate of nothing but outer columns belongs to the outer query, and groups that.
        if (holds(call, node -> node instanceof SqlCall part && part.getOperator() instanceof OuterColumn)
                && !holds(call, node -> node instanceof SqlIdentifier)) {
            throw SqlErrors.notSupported(call, "an aggregate in a subquery of only the outer query's columns");
        }
        return SqlErrors.at(call, () -> resultType(types));
    }

    @Override
    public RelDataType inferReturnType(SqlOperatorBinding binding) {
        return resultType(binding.collectOperandTypes());
    }

    private static boolean holds(SqlNode node, Predicate<SqlNode> test) {
        return test.test(node)
                || (node instanceof SqlCall call
                        && !call.isA(SqlKind.QUERY)
                        && call.getOperandList().stream().anyMatch(operand -> holds(operand, test)));
    }

    private RelDataType resultType(List<RelDataType> types) {
        List<Operand> operands = types.stream().map(CalciteTypes::standIn).toList();
        return CalciteTypes.toCalcite(
                getName().equals(GROUPING)
                        ? Type.INTEGER
                        : Calls.aggregate(getName(), operands).returnType());
    }
}
