package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Hides a column of an enclosing query from Calcite's check of grouping, which takes it for an ungrouped one. */
final class OuterColumn extends SqlFunction {
    private final SqlIdentifier column;

    private OuterColumn(SqlIdentifier column) {
        super("outer " + column.names, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.column = column;
    }

    /** Hides the names that FROM does not offer. */
    static SqlNode hideIn(SqlNode expression, FromColumns columns) {
        return requireNonNull(expression.accept(new OutsideSubqueries() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                boolean isOwn = name.isSimple() ? columns.has(name.getSimple()) : columns.of(name.names.get(0)) != null;
                return isOwn ? name : new OuterColumn(name).createCall(name.getParserPosition());
            }
        }));
    }

    SqlIdentifier column() {
        return column;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return validator.deriveType(scope, scope.fullyQualify(column).identifier);
    }
}
