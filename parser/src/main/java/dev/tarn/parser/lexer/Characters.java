package dev.tarn.parser.lexer;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;

/** The characters of a script, read no sooner than they are needed, and kept for one statement. */
final class Characters {
    static final int END = -1;
    private static final int MAX_STATEMENT_LENGTH = 16 << 20;

    private final Reader reader;
    private final char[] chunk = new char[2048];
    private final StringBuilder buffer = new StringBuilder();
    private boolean exhausted;
    private int offset;
    private int line;
    private int column;

    Characters(Reader reader, int line, int column) {
        this.reader = reader;
        this.line = line;
        this.column = column;
    }

    int offset() {
        return offset;
    }

    int line() {
        return line;
    }

    int column() {
        return column;
    }

    String text(int start, int end) {
        return buffer.substring(start, end);
    }

    /** Forgets what was read, and counts offsets from here. */
    void discard() {
        buffer.delete(0, offset);
        offset = 0;
    }

    int peek() {
        return peek(0);
    }

    int peek(int distance) {
        while (offset + distance >= buffer.length()) {
            if (exhausted) {
                return END;
            }
            fill();
        }
        return buffer.charAt(offset + distance);
    }

    /** Takes a character that {@link #peek} has seen. */
    char next() {
        if (offset >= MAX_STATEMENT_LENGTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement at line " + line + " is longer than 16 MB; put its data in a file and read that");
        }
        char next = buffer.charAt(offset++);
        if (next == '\n' || (next == '\r' && peek() != '\n')) {
            line++;
            column = 1;
        } else {
            column++;
        }
        return next;
    }

    /** Takes these characters if they come next. */
    boolean accept(String expected) {
        for (int i = 0; i < expected.length(); i++) {
            if (peek(i) != expected.charAt(i)) {
                return false;
            }
        }
        for (int i = 0; i < expected.length(); i++) {
            next();
        }
        return true;
    }

    private void fill() {
        try {
            int count = reader.read(chunk);
            exhausted = count < 0;
            buffer.append(chunk, 0, Math.max(count, 0));
        } catch (CharacterCodingException failure) {
            throw new TarnException(ErrorCode.SYNTAX_ERROR, "The script is not valid UTF-8; save it as UTF-8", failure);
        } catch (IOException failure) {
            throw new TarnException(ErrorCode.IO_ERROR, "Cannot read the script: " + failure.getMessage(), failure);
        }
    }
}
