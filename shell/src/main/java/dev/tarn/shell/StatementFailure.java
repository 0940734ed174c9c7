package dev.tarn.shell;

import dev.tarn.core.TarnException;
import dev.tarn.engine.Session;
import dev.tarn.parser.SqlText;
import dev.tarn.shell.print.Excerpt;
import java.util.Optional;

/** Carries an error to where it is reported, with the statement that it may point into. */
final class StatementFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    final TarnException error;
    private final transient SqlText statement;

    StatementFailure(TarnException error, SqlText statement) {
        super(error);
        this.error = error;
        this.statement = statement;
    }

    Optional<Excerpt> excerpt() {
        return Session.holdsSecret(statement.text()) ? Optional.empty() : Excerpt.of(error.getMessage(), statement);
    }
}
