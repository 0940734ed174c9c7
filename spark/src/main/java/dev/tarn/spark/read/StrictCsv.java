package dev.tarn.spark.read;

import dev.tarn.storage.text.Dialect;
import java.io.IOException;
import java.io.Reader;

/**
 * Gives Spark's CSV parser only what it reads as Tarn does: each record ends in a line feed, and each quoted field at its
 * closing quote. The parser alone knows one kind of line end, and takes the rest of a file for a field that is not closed.
 */
final class StrictCsv extends Reader {
    static final class BadQuoting extends IOException {
        private static final long serialVersionUID = 1;

        final long line;

        BadQuoting(long line) {
            this.line = line;
        }
    }

    private enum State {
        FIELD_START,
        AFTER_RETURN,
        UNQUOTED,
        QUOTED,
        AFTER_QUOTE,
        CLOSED
    }

    private static final int DROPPED = -1;

    private final Reader text;
    private final Dialect dialect;
    private State state = State.FIELD_START;
    private long line = 1;

    StrictCsv(Reader text, Dialect dialect) {
        this.text = text;
        this.dialect = dialect;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int count = text.read(buffer, offset, length);
            if (count < 0) {
                if (state == State.QUOTED) {
                    throw new BadQuoting(line);
                }
                return count;
            }
            for (int i = offset; i < offset + count; i++) {
                int character = pass(buffer[i]);
                if (character != DROPPED) {
                    buffer[offset + kept++] = (char) character;
                    line += character == '\n' ? 1 : 0;
                }
            }
        }
        return kept;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private int pass(char character) throws BadQuoting {
        State before = state;
        boolean isQuote = character == dialect.quote();
        if (before == State.QUOTED) {
            state = isQuote ? State.AFTER_QUOTE : State.QUOTED;
        } else if (character == '\r') {
            state = State.AFTER_RETURN;
            return '\n';
        } else if (character == '\n' || character == dialect.delimiter()) {
            state = State.FIELD_START;
            return character == '\n' && before == State.AFTER_RETURN ? DROPPED : character;
        } else if (isQuote && before != State.UNQUOTED && before != State.CLOSED) {
            state = State.QUOTED;
        } else if (before != State.AFTER_QUOTE && before != State.CLOSED) {
            state = State.UNQUOTED;
        } else if (character == ' ') {
            state = State.CLOSED;
            return DROPPED;
        } else {
            throw new BadQuoting(line);
        }
        return character;
    }
}
