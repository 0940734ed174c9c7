package dev.tarn.engine.planner.binding;

import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** An item of an ORDER BY that Calcite does not see: in a window, or in an aggregate. */
record OrderItem(SqlNode value, boolean descending, boolean nullsFirst) {
    static OrderItem of(SqlNode item) {
        SqlNode directed =
                item.isA(Set.of(SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST)) ? ((SqlCall) item).operand(0) : item;
        boolean descending = directed.getKind() == SqlKind.DESCENDING;
        return new OrderItem(
                descending ? ((SqlCall) directed).operand(0) : directed,
                descending,
                item.getKind() == SqlKind.NULLS_FIRST);
    }
}
