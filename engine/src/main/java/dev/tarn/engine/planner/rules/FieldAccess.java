package dev.tarn.engine.planner.rules;

import dev.tarn.core.type.Column;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.NestedExpressions;
import dev.tarn.execution.function.NestedOperator;
import org.jspecify.annotations.Nullable;

/** A call that takes a field of a struct, as the rules see it. */
record FieldAccess(Expression struct, int index) {
    static @Nullable FieldAccess of(Expression expression) {
        return expression instanceof Call call
                        && call.function().equals(NestedOperator.FIELD.function())
                        && call.arguments().get(1) instanceof Literal literal
                        && literal.value() instanceof Long index
                ? new FieldAccess(call.arguments().get(0), index.intValue())
                : null;
    }

    Column field() {
        return struct.type().children().get(index);
    }

    Expression call() {
        return NestedExpressions.field(struct, index);
    }
}
