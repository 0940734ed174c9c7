package dev.tarn.engine.planner.binding;

import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Comparisons;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A literal, an operator or a function. Its one rule serves validation, on stand-ins, and then lowering. */
class ScalarOperator extends OpaqueOperator {
    static final ScalarOperator AND = new ScalarOperator("AND", Logic::and);
    static final ScalarOperator OR = new ScalarOperator("OR", Logic::or);
    static final ScalarOperator NOT = new ScalarOperator("NOT", operands -> Logic.not(operands.get(0)));

    private final Function<List<Operand>, Operand> rule;

    /** The type that the rule gives must depend only on the operands' types. */
    ScalarOperator(String name, Function<List<Operand>, Operand> rule) {
        super(name, SqlKind.OTHER_FUNCTION);
        this.rule = rule;
    }

    static ScalarOperator function(String name) {
        return new ScalarOperator(name, operands -> Calls.call(name, operands));
    }

    /** Compares its first operands, of which there are {@code width}, with the others. */
    static ScalarOperator comparison(Comparison comparison, int width) {
        return new ScalarOperator(
                comparison.name(),
                all -> Comparisons.compareRows(comparison, all.subList(0, width), all.subList(width, all.size())));
    }

    /**
     * What a rewritten expression means outside of Calcite.
     *
     * @return null if it holds a subquery, an aggregate or a column for which there is no operand
     */
    static @Nullable Operand bind(SqlNode node, Function<SqlIdentifier, @Nullable Operand> columns) {
        if (node instanceof SqlIdentifier name) {
            return columns.apply(name);
        }
        if (!(node instanceof SqlCall call && call.getOperator() instanceof ScalarOperator operator)) {
            return null;
        }
        List<Operand> operands = new ArrayList<>();
        for (SqlNode child : call.getOperandList()) {
            Operand operand = bind(child, columns);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        return SqlErrors.at(call, () -> operator.apply(operands));
    }

    /** Refuses anything that is not the same for every row. */
    static Operand bindConstant(SqlNode node, String place) {
        Operand operand = bind(node, name -> null);
        if (operand == null) {
            throw SqlErrors.notSupported(node, "columns, aggregates or subqueries in " + place);
        }
        return operand;
    }

    Operand apply(List<Operand> operands) {
        return rule.apply(operands);
    }

    @Override
    RelDataType resultType(List<RelDataType> operandTypes) {
        return CalciteTypes.toCalcite(
                apply(operandTypes.stream().map(CalciteTypes::standIn).toList()).type());
    }
}
