package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeName;

/** The values of the parser's literals. */
final class SqlLiterals {
    private static final long MICROS_PER_MILLI = 1000;

    private SqlLiterals() {}

    static Operand operand(SqlLiteral literal) {
        if (literal.getValue() == null) {
            return literal.getTypeName() == SqlTypeName.BOOLEAN
                    ? Operand.of(new Literal(null, Type.BOOLEAN))
                    : Operand.untypedNull();
        }
        return Operand.of(SqlErrors.at(literal, () -> value(literal)));
    }

    /** Equal only for equal literals, also to Calcite, which compares names in any case. */
    static String identity(Operand operand) {
        Literal literal = (Literal) operand.expression();
        Object value = literal.value();
        return operand.type() + " "
                + (value instanceof Bytes bytes ? HexFormat.of().formatHex(bytes.array()) : value);
    }

    private static Literal value(SqlLiteral literal) {
        if (literal instanceof SqlNumericLiteral number) {
            BigDecimal value = number.getValueAs(BigDecimal.class);
            return number.isExact() ? Literals.exact(value) : parse(Type.DOUBLE, value.toString());
        }
        if (literal.getValue() instanceof SqlIntervalLiteral.IntervalValue interval) {
            if (interval.getIntervalQualifier().isYearMonth()) {
                return new Literal(
                        interval.getSign() * SqlParserUtil.intervalToMonths(interval), Type.INTERVAL_YEAR_MONTH);
            }
            long millis = interval.getSign() * SqlParserUtil.intervalToMillis(interval);
            return new Literal(Math.multiplyExact(millis, MICROS_PER_MILLI), Type.INTERVAL_DAY_SECOND);
        }
        return switch (literal.getTypeName()) {
            case BOOLEAN -> literal.booleanValue() ? Expressions.TRUE : Expressions.FALSE;
            case CHAR -> Literals.text(literal.getValueAs(String.class));
            case BINARY -> new Literal(Bytes.wrap(literal.getValueAs(byte[].class)), Type.BINARY);
            case DATE, TIME, TIMESTAMP ->
                parse(CalciteTypes.toTarn(literal.getTypeName(), 0, 0), String.valueOf(literal.getValue()));
            default -> throw TarnException.notSupported("the literal " + literal);
        };
    }

    private static Literal parse(Type type, String text) {
        Object value = ValueText.parse(type, text, ZoneOffset.UTC);
        if (value == null) {
            throw new TarnException(ErrorCode.INVALID_CAST, text + " is out of range for " + type);
        }
        return new Literal(value, type);
    }
}
