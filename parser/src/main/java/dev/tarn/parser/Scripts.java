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
    private final boolean hasCommands;
    private boolean endedMidStatement;

    /** Reads no further than the statement asked for needs, so the reader may be a pipe or a terminal. */
    public Scripts(Reader script) {
        this(script, false);
    }

    private Scripts(Reader script, boolean hasCommands) {
        this.lexer = new Lexer(script, 1, 1);
        this.hasCommands = hasCommands;
    }

    /** For a shell's script, in which a statement that starts with a dot is a command and ends with its line. */
    public static Scripts withCommands(Reader script) {
        return new Scripts(script, true);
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
        Lexeme first;
        do {
            lexer.discardSource();
            first = lexer.next();
        } while (first.is(";"));
        if (first.endsStatement()) {
            return null;
        }
        if (hasCommands && first.is(".")) {
            return new SqlText("." + lexer.restOfLine(), first.line(), first.column());
        }
        Lexeme last = first;
        Lexeme next = lexer.next();
        for (; !next.endsStatement(); next = lexer.next()) {
            last = next;
        }
        endedMidStatement = next.kind() == Lexeme.Kind.END;
        return new SqlText(lexer.source(first, last), first.line(), first.column());
    }

    /** Whether the script has ended with a statement that has no semicolon. */
    public boolean endedMidStatement() {
        return endedMidStatement;
    }
}
