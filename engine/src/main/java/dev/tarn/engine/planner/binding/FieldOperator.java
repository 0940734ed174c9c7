package dev.tarn.engine.planner.binding;

import dev.tarn.engine.planner.typing.Structs;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** {@code struct.name}. */
final class FieldOperator extends ScalarOperator {
    private final String field;

    private FieldOperator(String field) {
        super("field " + Names.key(field), operands -> Structs.field(operands.get(0), field));
        this.field = field;
    }

    /** Follows a path of fields from a value. */
    static SqlNode path(SqlNode struct, List<String> fields, SqlNode written) {
        SqlNode value = struct;
        for (String field : fields) {
            value = ScalarRewriter.over(new FieldOperator(field), written, value);
        }
        return value;
    }

    /** An output column that is a field has that field's name. */
    static SqlNode named(SqlNode item) {
        return item instanceof SqlCall call && call.getOperator() instanceof FieldOperator operator
                ? SqlValidatorUtil.addAlias(item, operator.field)
                : item;
    }
}
