package dev.tarn.engine.planner.binding;

import dev.tarn.core.Cancellation;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** An operator of which Calcite knows only the name. It takes calls with equal names and operands to be equal. */
abstract class OpaqueOperator extends SqlOperator {
    private static final int PRECEDENCE = 100;

    OpaqueOperator(String name, SqlKind kind) {
        super(name, kind, PRECEDENCE, PRECEDENCE, null, null, null);
        Cancellation.checkWatched();
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        List<RelDataType> types = call.getOperandList().stream()
                .map(operand -> validator.deriveType(scope, operand))
                .toList();
        return SqlErrors.at(call, () -> resultType(types));
    }

    /** Calcite asks for this in all of its walks and searches, which makes it the place to notice a cancel. */
    @Override
    public String getName() {
        Cancellation.checkWatched();
        return super.getName();
    }

    abstract RelDataType resultType(List<RelDataType> operandTypes);
}
