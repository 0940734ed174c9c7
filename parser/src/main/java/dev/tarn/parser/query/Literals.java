package dev.tarn.parser.query;

import static java.time.ZoneOffset.UTC;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.TypeParser.DeclaredType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;

/** Builds the literals of a query's tree, but for intervals. */
final class Literals {
    private static final int LONGEST_NUMBER = 1000;
    private static final int MICROSECOND_DIGITS = 6;
    private static final Pattern ENDS_IN_ZONE = Pattern.compile(":[0-9.]+ ?[A-Za-z+-]");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?([0-9]{1,99}\\.?[0-9]{0,99}|\\.[0-9]{1,99})");

    private Literals() {}

    static SqlNode string(Lexeme string) {
        return SqlLiteral.createCharString(string.text(), Nodes.positionOf(string));
    }

    static SqlNumericLiteral number(Lexeme number) {
        String text = number.text();
        boolean exact = text.indexOf('e') < 0 && text.indexOf('E') < 0;
        if (text.length() > LONGEST_NUMBER || (!exact && Double.isInfinite(Double.parseDouble(text)))) {
            throw number.syntaxError("the number " + number + " is out of range");
        }
        if (exact) {
            return SqlLiteral.createExactNumeric(text, Nodes.positionOf(number));
        }
        return SqlLiteral.createApproxNumeric(Double.parseDouble(text) == 0 ? "0e0" : text, Nodes.positionOf(number));
    }

    static SqlNode binary(Lexeme digits) {
        try {
            byte[] bytes = HexFormat.of().parseHex(digits.text().replace(" ", ""));
            return SqlLiteral.createBinaryString(bytes, Nodes.positionOf(digits));
        } catch (IllegalArgumentException notHexadecimal) {
            throw digits.syntaxError("a binary literal is made of pairs of hexadecimal digits, as in X'00ff'");
        }
    }

    /** {@code DATE '2024-01-05'} and its like. */
    static SqlNode typed(DeclaredType declared, Lexeme text, SqlParserPos position) {
        Type type = declared.type();
        if (type.equals(Type.JSON)) {
            return Nodes.call("json_parse", position, string(text));
        }
        if (type.equals(Type.TIMESTAMP) && ENDS_IN_ZONE.matcher(text.text()).find()) {
            type = Type.TIMESTAMP_TZ;
        }
        if (type.kind() == Kind.DECIMAL) {
            type = typeOfDecimal(text);
        }
        Object value = ValueText.parse(type, text.text(), UTC);
        if (value == null) {
            throw invalid(text, type.toString());
        }
        String canonical = ValueText.format(type, value, UTC);
        try {
            return switch (type.kind()) {
                case DATE -> SqlLiteral.createDate(new DateString(canonical), position);
                case TIME -> SqlLiteral.createTime(new TimeString(canonical), MICROSECOND_DIGITS, position);
                case TIMESTAMP ->
                    SqlLiteral.createTimestamp(
                            SqlTypeName.TIMESTAMP, new TimestampString(canonical), MICROSECOND_DIGITS, position);
                default -> Casts.cast(false, string(text), new DeclaredType(type, OptionalInt.empty()), position);
            };
        } catch (IllegalArgumentException yearOutOfRange) {
            throw invalid(text, type + " between the years 1 and 9999");
        }
    }

    private static Type typeOfDecimal(Lexeme text) {
        if (!DECIMAL.matcher(text.text().strip()).matches()) {
            throw invalid(text, "DECIMAL");
        }
        BigDecimal value = new BigDecimal(text.text().strip());
        return Type.decimal(Math.max(value.precision(), value.scale()), value.scale());
    }

    static RuntimeException invalid(Lexeme text, String type) {
        return text.syntaxError("'" + text.text() + "' is not a valid " + type);
    }
}
