package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Errors that point into the SQL text. */
final class SqlErrors {
    static final String NO_SUCH_POSITION =
            "A number in GROUP BY or ORDER BY is the position of an output column, and this one is out of range";

    private static final Pattern POSITION = Pattern.compile("(In the view .*: )?Line \\d+, column \\d+: ");

    private SqlErrors() {}

    static TarnException at(SqlNode node, ErrorCode code, String message) {
        return at(node, new TarnException(code, message));
    }

    static TarnException notSupported(SqlNode node, String feature) {
        return at(node, TarnException.notSupported(feature));
    }

    /** Gives a failure of the step the node's position, unless it has one. */
    static <T> T at(SqlNode node, Supplier<T> step) {
        try {
            return step.get();
        } catch (TarnException e) {
            throw at(node, e);
        }
    }

    static TarnException from(CalciteContextException failure) {
        String message = messageOf(failure);
        ErrorCode code = ErrorCode.INVALID_QUERY;
        if (message.endsWith("is not being grouped")) {
            message += ". Add it to GROUP BY, or put it in an aggregate";
        } else if (message.startsWith("Column") && message.endsWith("is ambiguous")) {
            message += ". Qualify it with its table";
        } else if (message.endsWith("is not in the select clause")) {
            message = "With SELECT DISTINCT, ORDER BY may use only output columns. Name one by its alias or position";
        } else if (message.equals("Ordinal out of range")) {
            message = NO_SUCH_POSITION;
        } else if (message.contains("must be a condition") || message.contains("ype mismatch")) {
            code = ErrorCode.TYPE_MISMATCH;
        }
        return from(failure, code, message);
    }

    static TarnException from(CalciteContextException failure, ErrorCode code, String message) {
        return new TarnException(code, position(failure.getPosLine(), failure.getPosColumn()) + message, failure);
    }

    static String noTable(String qualifier) {
        return "FROM has no table or alias '" + qualifier + "'";
    }

    static String messageOf(CalciteContextException failure) {
        return String.valueOf(
                Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
    }

    private static TarnException at(SqlNode node, TarnException failure) {
        if (POSITION.matcher(failure.getMessage()).lookingAt()) {
            return failure;
        }
        SqlParserPos start = node.getParserPosition();
        return new TarnException(
                failure.code(), position(start.getLineNum(), start.getColumnNum()) + failure.getMessage(), failure);
    }

    private static String position(int line, int column) {
        return line < 1 ? "" : "Line " + line + ", column " + column + ": ";
    }
}
