package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A plan and the names of its columns.
 *
 * @param isUntyped which columns hold only bare NULLs, which fit any type
 */
public record BoundQuery(List<String> names, PlanNode plan, IntPredicate isUntyped) {
    BoundQuery(List<String> names, PlanNode plan) {
        this(names, plan, column -> false);
    }

    public List<Column> columns() {
        List<Type> types = plan.types();
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Column(names.get(i), types.get(i)))
                .toList();
    }

    /** With every instant in the session's zone. */
    public BoundQuery withoutZones() {
        List<Expression> columns = Plans.columns(plan).stream()
                .map(column -> Expressions.cast(column, column.type().withoutZone()))
                .toList();
        return new BoundQuery(names, Plans.project(plan, columns), isUntyped);
    }

    List<Operand> operands() {
        List<Expression> columns = Plans.columns(plan);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> isUntyped.test(i) ? Operand.untypedNull() : Operand.of(columns.get(i)))
                .toList();
    }

    /** With the names of a column list, unless that is empty. */
    BoundQuery renamed(List<String> columnList) {
        if (columnList.isEmpty()) {
            return this;
        }
        if (columnList.size() != names.size()) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY,
                    "The list " + columnList + " names " + columnList.size() + " columns, but the query gives "
                            + names.size());
        }
        return new BoundQuery(columnList, plan, isUntyped);
    }

    /** The name of a column that the query does not name. */
    static String defaultName(int position) {
        return "_col" + position;
    }
}
