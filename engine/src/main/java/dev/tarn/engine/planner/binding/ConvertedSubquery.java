package dev.tarn.engine.planner.binding;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;

/**
 * A subquery as a closure. Its call's operands are the compared values and then the captures: the columns of the
 * enclosing query that it uses. Inside, capture {@code n} is {@link Subqueries#capture}.
 */
final class ConvertedSubquery extends OpaqueOperator {
    private final SubqueryOperator operator;
    private final RelNode query;
    private final int valueCount;
    private final RelDataType type;

    ConvertedSubquery(int id, SubqueryOperator operator, RelNode query, int valueCount, RelDataType type) {
        super("subquery " + id, SqlKind.OTHER_FUNCTION);
        this.operator = operator;
        this.query = query;
        this.valueCount = valueCount;
        this.type = type;
    }

    SubqueryOperator operator() {
        return operator;
    }

    RelNode query() {
        return query;
    }

    int valueCount() {
        return valueCount;
    }

    @Override
    RelDataType resultType(List<RelDataType> operandTypes) {
        return type;
    }
}
