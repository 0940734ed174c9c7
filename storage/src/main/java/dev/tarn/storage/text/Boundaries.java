package dev.tarn.storage.text;

import static dev.tarn.storage.text.Dialect.isLineEnd;

import dev.tarn.core.memory.Memory;

/** Finds where lines and records end between two addresses, without splitting them into fields. */
public final class Boundaries {
    private Boundaries() {}

    /** The start of the next line, or {@code end}. */
    public static long nextLine(long from, long end) {
        long at = ByteSearch.indexOf(from, end, '\n', '\r');
        boolean isPair = at + 1 < end && Memory.getByte(at) == '\r' && Memory.getByte(at + 1) == '\n';
        return Math.min(at + (isPair ? 2 : 1), end);
    }

    /** The start of the last line, which may lack its line end. */
    static long lastLine(long from, long end) {
        long at = end;
        if (at > from && Memory.getByte(at - 1) == '\n') {
            at--;
        }
        if (at > from && Memory.getByte(at - 1) == '\r') {
            at--;
        }
        return afterLastLineEnd(from, at);
    }

    /** The end of the lines that are whole though more text follows. A final CR may be half of a CRLF. */
    public static long endOfWholeLines(long from, long end) {
        return afterLastLineEnd(from, end > from && Memory.getByte(end - 1) == '\r' ? end - 1 : end);
    }

    /** The end of the last line that is not blank. */
    public static long endOfContent(long from, long end) {
        long at = end;
        while (at > from && isLineEnd(Memory.getByte(at - 1))) {
            at--;
        }
        return at == from ? from : nextLine(at, end);
    }

    public static int countLines(long from, long end) {
        int lines = 0;
        for (long at = from; at < end; at = nextLine(at, end)) {
            lines++;
        }
        return lines;
    }

    /** The quote that closes a field whose content starts at {@code from}, or {@code end}. */
    public static long closingQuote(Dialect dialect, long from, long end) {
        int quote = dialect.quote();
        long at = ByteSearch.indexOf(from, end, quote, dialect.escape());
        while (at < end && (Memory.getByte(at) != quote || (at + 1 < end && Memory.getByte(at + 1) == quote))) {
            at = ByteSearch.indexOf(at + 2, end, quote, dialect.escape());
        }
        return at;
    }

    /** The end of the last whole record in whole lines that start with a record. It is {@code start} if there is none. */
    public static long endOfWholeRecords(Dialect dialect, long start, long end) {
        if (dialect.quote() == Dialect.NONE) {
            return end;
        }
        long outside = dialect.escape() == Dialect.NONE ? lastKnownOutsideQuotes(dialect, start, end) : start;
        long boundary = walk(dialect, start, outside, end);
        return boundary > start || outside == start ? boundary : walk(dialect, start, start, end);
    }

    /**
     * A lone quote after an ordinary character either closes a field or is data in an unquoted one. So what follows it
     * is outside quotes whatever came before, and most blocks need only their last line examined.
     */
    private static long lastKnownOutsideQuotes(Dialect dialect, long start, long end) {
        int quote = dialect.quote();
        long at = ByteSearch.lastIndexOf(start, end, quote);
        if (at < start) {
            return end;
        }
        for (; at > start; at = ByteSearch.lastIndexOf(start, at, quote)) {
            if (!startsField(dialect, start, at)
                    && Memory.getByte(at - 1) != quote
                    && Memory.getByte(at + 1) != quote) {
                return at + 1;
            }
        }
        return start;
    }

    private static long walk(Dialect dialect, long start, long outside, long end) {
        long boundary = start;
        long at = outside;
        while (true) {
            long quote = ByteSearch.indexOf(at, end, dialect.quote(), Dialect.NONE);
            if (quote == end) {
                return end;
            }
            long line = afterLastLineEnd(at, quote);
            boundary = line > at ? line : boundary;
            long last = startsField(dialect, start, quote) ? closingQuote(dialect, quote + 1, end) : quote;
            if (last == end) {
                return boundary;
            }
            at = last + 1;
        }
    }

    private static boolean startsField(Dialect dialect, long start, long at) {
        return at == start || Memory.getByte(at - 1) == dialect.delimiter() || isLineEnd(Memory.getByte(at - 1));
    }

    private static long afterLastLineEnd(long from, long end) {
        long at = end;
        while (at > from && !isLineEnd(Memory.getByte(at - 1))) {
            at--;
        }
        return at;
    }
}
