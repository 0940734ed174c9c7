package dev.tarn.parser.lexer;

import static dev.tarn.parser.lexer.Characters.END;

import dev.tarn.parser.lexer.Lexeme.Kind;
import java.io.Reader;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Reads lexemes, and never waits for a character beyond a semicolon. It leaves all complaints to the parser. */
public final class Lexer {
    private static final List<String> LONG_SYMBOLS = List.of("<=", ">=", "<>", "!=", "||", "::", "=>", "->");
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final Characters input;
    private Lexicon lexicon = Lexicon.UNDECIDED;
    private Lexeme previous = new Lexeme(Kind.END, "", 0, 0, 0, 0);
    private int openParentheses;
    private int start;
    private int startLine;
    private int startColumn;

    /** The line and column are those of the reader's first character. */
    public Lexer(Reader reader, int line, int column) {
        input = new Characters(reader, line, column);
    }

    /** Forgets the source that was read, after a statement. */
    public void discardSource() {
        input.discard();
    }

    /** The source of the current statement from one lexeme to another, both included. */
    public String source(Lexeme first, Lexeme last) {
        return input.text(first.start(), last.end());
    }

    public Lexeme next() {
        Lexeme lexeme = read();
        if (lexeme.endsStatement()) {
            lexicon = Lexicon.UNDECIDED;
            openParentheses = 0;
        } else if (openParentheses == 0) {
            lexicon = lexicon.after(previous, lexeme);
        }
        openParentheses += lexeme.is("(") ? 1 : lexeme.is(")") ? -1 : 0;
        previous = lexeme;
        return lexeme;
    }

    /** The rest of the line, taken as plain text. It ends the statement. */
    public String restOfLine() {
        int from = input.offset();
        skipWhile(c -> c != '\n' && c != '\r');
        lexicon = Lexicon.UNDECIDED;
        return input.text(from, input.offset());
    }

    private Lexeme read() {
        while (true) {
            skipWhile(c -> Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK);
            start = input.offset();
            startLine = input.line();
            startColumn = input.column();
            if (input.accept("--") || (lexicon != Lexicon.TRINO && input.accept("#"))) {
                skipWhile(c -> c != '\n' && c != '\r');
            } else if (input.accept("/*")) {
                boolean hint = lexicon == Lexicon.UNDECIDED && input.accept("+");
                if (!skipPast("*/")) {
                    return lexeme(Kind.UNTERMINATED, "comment");
                }
                if (hint) {
                    return lexeme(Kind.HINT, input.text(start + "/*+".length(), input.offset() - "*/".length()));
                }
            } else {
                return readVisible(input.peek());
            }
        }
    }

    private Lexeme readVisible(int first) {
        if (first == END) {
            return lexeme(Kind.END, "");
        }
        if (first == '\'' || (first == '"' && lexicon == Lexicon.HIVE)) {
            return readQuoted(Kind.STRING);
        }
        if (first == '"' || first == '`') {
            return readQuoted(Kind.QUOTED_NAME);
        }
        if (isDigit(first) || (first == '.' && lexicon != Lexicon.HIVE && isDigit(input.peek(1)))) {
            return readNumber();
        }
        if (isWordPart(first)) {
            return readWord();
        }
        for (String symbol : LONG_SYMBOLS) {
            if (input.accept(symbol)) {
                return lexeme(Kind.SYMBOL, symbol);
            }
        }
        return lexeme(Kind.SYMBOL, String.valueOf(input.next()));
    }

    private Lexeme readWord() {
        skipWhile(Lexer::isWordPart);
        return lexeme(Kind.WORD, input.text(start, input.offset()));
    }

    /** Digits that run into letters make one word, so that {@code 0x1F} is never taken for 0 with an alias. */
    private Lexeme readNumber() {
        skipWhile(Lexer::isDigit);
        if (input.accept(".")) {
            skipWhile(Lexer::isDigit);
        }
        if (input.peek() == 'e' || input.peek() == 'E') {
            boolean signed = input.peek(1) == '+' || input.peek(1) == '-';
            if (isDigit(input.peek(signed ? 2 : 1))) {
                input.next();
                input.next();
                skipWhile(Lexer::isDigit);
            }
        }
        return isWordPart(input.peek()) ? readWord() : lexeme(Kind.NUMBER, input.text(start, input.offset()));
    }

    private Lexeme readQuoted(Kind kind) {
        char quote = input.next();
        boolean escapes = kind == Kind.STRING && lexicon == Lexicon.HIVE;
        StringBuilder text = new StringBuilder();
        while (input.peek() != END) {
            char next = input.next();
            if (next == quote && input.peek() != quote) {
                return lexeme(kind, text.toString());
            }
            if (next == '\\' && escapes && input.peek() != END) {
                appendEscape(text);
            } else {
                text.append(next == quote ? input.next() : next);
            }
        }
        return lexeme(Kind.UNTERMINATED, kind == Kind.STRING ? "string" : "quoted name");
    }

    private void appendEscape(StringBuilder text) {
        if (input.peek() <= '3' && hasDigits(3, 8)) {
            text.append(readCode(3, 8));
            return;
        }
        char escaped = input.next();
        switch (escaped) {
            case 'u' -> text.append(hasDigits(4, 16) ? readCode(4, 16) : escaped);
            case '0' -> text.append('\0');
            case 'b' -> text.append('\b');
            case 'n' -> text.append('\n');
            case 'r' -> text.append('\r');
            case 't' -> text.append('\t');
            case 'Z' -> text.append('\032');
            case '%', '_' -> text.append('\\').append(escaped);
            default -> text.append(escaped);
        }
    }

    private boolean hasDigits(int count, int radix) {
        return IntStream.range(0, count).allMatch(distance -> Character.digit(input.peek(distance), radix) >= 0);
    }

    private char readCode(int digits, int radix) {
        int code = 0;
        for (int i = 0; i < digits; i++) {
            code = code * radix + Character.digit(input.next(), radix);
        }
        return (char) code;
    }

    private boolean skipPast(String terminator) {
        while (!input.accept(terminator)) {
            if (input.peek() == END) {
                return false;
            }
            input.next();
        }
        return true;
    }

    private void skipWhile(IntPredicate test) {
        while (input.peek() != END && test.test(input.peek())) {
            input.next();
        }
    }

    private Lexeme lexeme(Kind kind, String text) {
        return new Lexeme(kind, text, start, input.offset(), startLine, startColumn);
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isWordPart(int character) {
        return character == '$'
                || (Character.isUnicodeIdentifierPart(character) && !Character.isIdentifierIgnorable(character));
    }
}
