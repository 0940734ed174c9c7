package dev.tarn.storage.text.json;

import dev.tarn.core.memory.Memory;
import dev.tarn.storage.text.ByteSearch;

/** Finds where JSON values end, by their quotes and brackets alone. Whether they are well formed is Jackson's to say. */
final class JsonSyntax {
    /** The text ends before the value is known to. */
    static final long OPEN = -1;

    private JsonSyntax() {}

    static long skipWhitespace(long from, long end) {
        long at = from;
        while (at < end && isWhitespace(Memory.getByte(at))) {
            at++;
        }
        return at;
    }

    /** The address after the value that starts at {@code from}, or {@link #OPEN}. */
    static long endOfValue(long from, long end) {
        byte first = Memory.getByte(from);
        if (first == '"') {
            return endOfString(from, end);
        }
        if (first == '{' || first == '[') {
            return endOfContainer(from, end);
        }
        for (long at = from + 1; at < end; at++) {
            byte next = Memory.getByte(at);
            if (isWhitespace(next) || next == ',' || next == ']' || next == '}') {
                return at;
            }
        }
        return OPEN;
    }

    /**
     * The start of the last line that opens an object after one was closed, or {@code from}. No string holds a line feed,
     * and inside a record there would be a comma, so such a line starts a record whatever came before.
     */
    static long lastObjectAfterObject(long from, long end) {
        long at = ByteSearch.lastIndexOf(from, end - 1, '\n');
        for (; at > from; at = ByteSearch.lastIndexOf(from, at, '\n')) {
            long before = at;
            while (Memory.getByte(at + 1) == '{' && before > from && isWhitespace(Memory.getByte(before))) {
                before--;
            }
            if (Memory.getByte(before) == '}') {
                return at + 1;
            }
        }
        return from;
    }

    private static long endOfContainer(long from, long end) {
        int depth = 0;
        long at = from;
        while (at < end && at != OPEN) {
            int next = Memory.getByte(at);
            if (next == '"') {
                at = endOfString(at, end);
                continue;
            }
            at++;
            // A bracket and a brace differ in one bit.
            if ((next | 0x20) == '{') {
                depth++;
            } else if ((next | 0x20) == '}' && --depth == 0) {
                return at;
            }
        }
        return OPEN;
    }

    private static long endOfString(long quote, long end) {
        long at = ByteSearch.indexOf(quote + 1, end, '"', '\\');
        while (at < end && Memory.getByte(at) != '"') {
            at = ByteSearch.indexOf(at + 2, end, '"', '\\');
        }
        return at < end ? at + 1 : OPEN;
    }

    private static boolean isWhitespace(byte character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }
}
