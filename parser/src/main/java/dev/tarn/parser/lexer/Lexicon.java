package dev.tarn.parser.lexer;

import java.util.Locale;

/** The rules for quotes and comments. A statement's first word picks them. */
enum Lexicon {
    /** Ahead of the first word, where hints and {@code #} comments are allowed. */
    UNDECIDED,
    /** Definitions: {@code "} quotes a string, a backslash starts an escape and {@code #} a comment. */
    HIVE,
    /** Queries: {@code "} quotes a name, and a backslash is an ordinary character. */
    TRINO;

    /** The rules for what follows a lexeme outside parentheses. */
    Lexicon after(Lexeme previous, Lexeme lexeme) {
        if (this == UNDECIDED) {
            return lexeme.kind() == Lexeme.Kind.HINT ? this : ofFirstWord(lexeme.text());
        }
        boolean startsQuery = lexeme.is("AS") && !previous.is("STORED") && !previous.is("DEFINED");
        boolean startsQueryOptions = lexeme.is("(") && previous.is("WITH");
        return startsQuery || startsQueryOptions ? TRINO : this;
    }

    private static Lexicon ofFirstWord(String word) {
        return switch (word.toUpperCase(Locale.ROOT)) {
            case "EXPLAIN", "ANALYZE" -> UNDECIDED;
            case "CREATE", "ALTER", "DROP", "MSCK", "USE" -> HIVE;
            default -> TRINO;
        };
    }
}
