package dev.tarn.jdbc;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes SQLExceptions. That of a failed statement has its {@link TarnException}, and so its code, as the cause. */
final class Errors {
    private Errors() {}

    /** Calls the engine. */
    static <T> T translating(Supplier<T> call) throws SQLException {
        try {
            return call.get();
        } catch (RuntimeException failure) {
            throw from(TarnException.from(failure));
        }
    }

    static SQLException from(TarnException failure) {
        String state = failure.code().sqlState();
        String message = failure.getMessage();
        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(message, state, failure);
            case "22" -> new SQLDataException(message, state, failure);
            // The other state of this class is that of a write which has taken effect, and must not be retried.
            case "40" ->
                failure.code() == ErrorCode.CONCURRENT_WRITE
                        ? new SQLTransactionRollbackException(message, state, failure)
                        : new SQLException(message, state, failure);
            case "42" -> new SQLSyntaxErrorException(message, state, failure);
            default -> new SQLException(message, state, failure);
        };
    }

    static SQLException of(ErrorCode code, String message) {
        return from(new TarnException(code, message));
    }

    static SQLException notSupported(String feature) {
        return from(TarnException.notSupported(feature));
    }

    static SQLException invalid(String problem) {
        return of(ErrorCode.INVALID_OPTION, problem);
    }

    /** A call at a time when it makes no sense, such as after {@code close}. */
    static SQLException outOfSequence(String problem) {
        return new SQLException(problem, "HY010");
    }

    static void checkNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw invalid(what + " cannot be negative");
        }
    }

    /** Turns a position from 1 into an index from 0. */
    static int index(int position, int count, String what) throws SQLException {
        if (position < 1 || position > count) {
            throw new SQLException(
                    "There is no " + what + " " + position + "; there are " + count + ", counted from 1", "07009");
        }
        return position - 1;
    }

    static @Nullable SQLWarning chain(List<String> warnings) {
        SQLWarning first = null;
        for (String message : warnings) {
            SQLWarning warning = new SQLWarning(message, "01000");
            if (first == null) {
                first = warning;
            } else {
                first.setNextWarning(warning);
            }
        }
        return first;
    }
}
