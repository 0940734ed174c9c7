package dev.tarn.parser.query;

import dev.tarn.core.type.Type;
import dev.tarn.parser.lexer.TypeParser.DeclaredType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Builds CAST and TRY_CAST. */
final class Casts {

    private Casts() {}

    static SqlNode cast(boolean lenient, SqlNode value, DeclaredType target, SqlParserPos position) {
        SqlOperator operator = lenient ? SqlLibraryOperators.TRY_CAST : SqlStdOperatorTable.CAST;
        return operator.createCall(position, value, new SqlDataTypeSpec(nameOf(target, position), position));
    }

    private static SqlBasicTypeNameSpec nameOf(DeclaredType declared, SqlParserPos position) {
        Type type = declared.type();
        if (type.isNested() || type.equals(Type.JSON)) {
            return new WholeTypeSpec(type, position);
        }
        SqlTypeName name = switch (type.kind()) {
            case BINARY -> SqlTypeName.VARBINARY;
            case TIMESTAMP_TZ -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;

            default -> SqlTypeName.valueOf(type.kind().name());
        };
        return name == SqlTypeName.DECIMAL
                ? new SqlBasicTypeNameSpec(name, type.precision(), type.scale(), position)
                : new SqlBasicTypeNameSpec(name, declared.size().orElse(RelDataType.PRECISION_NOT_SPECIFIED), position);
    }
}
