package dev.tarn.parser;

import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.Lexer;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a script at the semicolons outside its strings and comments, whose rules differ from statement to statement. */
public final class Scripts {
    private final Lexer lexer;
    private boolean insideStatement;

    /** Reads no further than the statement asked for needs, so the reader may be a pipe or a terminal. */
    public Scripts(Reader script) {
        lexer = new Lexer(script, 1, 1);
    }

    public static List<SqlText> split(String script) {
        Scripts scripts = new Scripts(new StringReader(script));
        List<SqlText> statements = new ArrayList<>();
        for (SqlText statement = scripts.next(); statement != null; statement = scripts.next()) {
            statements.add(statement);
        }
        return statements;
    }

    /** The next statement, without its semicolon, or null at the end. Empty ones are passed over. */
    public @Nullable SqlText next() {
        insideStatement = false;
        Lexeme first;
        do {
            lexer.discardSource();
            first = lexer.next();
        } while (first.is(";"));
        if (first.endsStatement()) {
            return null;
        }
        insideStatement = true;
        Lexeme last = first;
        for (Lexeme next = lexer.next(); !next.endsStatement(); next = lexer.next()) {
            last = next;
        }
        return new SqlText(lexer.source(first, last), first.line(), first.column());
    }

    /** Lets the reader, when it is asked for more, tell whether a statement has begun. */
    public boolean isInsideStatement() {
        return insideStatement;
    }
}
