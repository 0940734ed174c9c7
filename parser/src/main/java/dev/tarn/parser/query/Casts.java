package dev.tarn.parser.query;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.parser.lexer.TypeParser.DeclaredType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Builds CAST and TRY_CAST. */
final class Casts {
    static final int MICROSECOND_DIGITS = 6;

    private Casts() {}

    static SqlNode cast(boolean lenient, SqlNode value, DeclaredType target, SqlParserPos position) {
        SqlOperator operator = lenient ? SqlLibraryOperators.TRY_CAST : SqlStdOperatorTable.CAST;
        SqlNode cast =
                operator.createCall(position, value, new SqlDataTypeSpec(nameOf(target.type(), position), position));
        if (target.length().isEmpty()) {
            return cast;
        }
        SqlNode length =
                SqlLiteral.createExactNumeric(Integer.toString(target.length().getAsInt()), position);
        return Nodes.call("substr", position, cast, SqlLiteral.createExactNumeric("1", position), length);
    }

    private static SqlBasicTypeNameSpec nameOf(Type type, SqlParserPos position) {
        String name = type.kind().name();
        return switch (type.kind()) {
            case DECIMAL -> new SqlBasicTypeNameSpec(SqlTypeName.DECIMAL, type.precision(), type.scale(), position);
            case BINARY -> new SqlBasicTypeNameSpec(SqlTypeName.VARBINARY, position);
            case TIME, TIMESTAMP -> new SqlBasicTypeNameSpec(SqlTypeName.valueOf(name), MICROSECOND_DIGITS, position);
            case TIMESTAMP_TZ ->
                new SqlBasicTypeNameSpec(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, MICROSECOND_DIGITS, position);
            case ARRAY, MAP, STRUCT -> throw TarnException.notSupported("casts to the nested type " + type);
            default -> new SqlBasicTypeNameSpec(SqlTypeName.valueOf(name), position);
        };
    }
}
