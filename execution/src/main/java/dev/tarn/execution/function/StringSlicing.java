package dev.tarn.execution.function;

import dev.tarn.execution.function.kernel.Row;

/** The bodies of the functions that find a part of their text. None copies it. */
final class StringSlicing {
    private StringSlicing() {}

    /** A negative start counts from the end. One that is 0 or outside the text gives the empty string. */
    static void substring(Row row) {
        long text = row.address(0);
        int length = row.length(0);
        long start = row.getLong(1);
        long skipped = start < 0 ? Utf8.countCodePoints(text, length) + start : start - 1;
        int from = skipped < 0 ? length : Utf8.skip(text, length, 0, skipped);
        int to = row.argumentCount() == 2 ? length : Utf8.skip(text, length, from, Math.max(row.getLong(2), 0));
        row.setView(text + from, to - from);
    }

    static void trim(Row row, boolean leading, boolean trailing) {
        long text = row.address(0);
        int from = 0;
        int to = row.length(0);
        while (leading && from < to) {
            int next = Utf8.next(text, to, from);
            if (!isTrimmed(row, text + from, next - from)) {
                break;
            }
            from = next;
        }
        while (trailing && from < to) {
            int previous = Math.max(from, Utf8.previous(text, to));
            if (!isTrimmed(row, text + previous, to - previous)) {
                break;
            }
            to = previous;
        }
        row.setView(text + from, to - from);
    }

    /** Where an occurrence of the part starts, or 0. A negative occurrence counts from the end. They may overlap. */
    static long position(Row row, int textArgument, int partArgument, long occurrence) {
        if (occurrence == 0) {
            throw Failures.invalidArgument("strpos counts occurrences from 1, or from -1 at the end, so 0 is none");
        }
        long text = row.address(textArgument);
        int length = row.length(textArgument);
        long part = row.address(partArgument);
        int partLength = row.length(partArgument);
        if (partLength == 0) {
            return 1;
        }
        int at = occurrence > 0 ? -1 : length;
        for (long left = occurrence; left != 0; left -= Long.signum(occurrence)) {
            if (occurrence > 0) {
                at = Utf8.indexOf(text, length, at + 1, part, partLength);
            } else {
                do {
                    at--;
                } while (at >= 0 && !Utf8.holdsAt(text, length, at, part, partLength));
            }
            if (at < 0) {
                return 0;
            }
        }
        return Utf8.countCodePoints(text, at) + 1L;
    }

    /** NULL past the last field. With an empty delimiter, each character is a field. */
    static void splitPart(Row row) {
        long text = row.address(0);
        int length = row.length(0);
        long delimiter = row.address(1);
        int delimiterLength = row.length(1);
        long field = row.getLong(2);
        if (field < 1) {
            throw Failures.invalidArgument("split_part counts fields from 1, so " + field + " is none");
        }
        if (delimiterLength == 0) {
            setCharacter(row, Utf8.skip(text, length, 0, field - 1));
            return;
        }
        int from = 0;
        int to = Utf8.indexOf(text, length, 0, delimiter, delimiterLength);
        for (long i = 1; i < field; i++) {
            if (to < 0) {
                row.setNull();
                return;
            }
            from = to + delimiterLength;
            to = Utf8.indexOf(text, length, from, delimiter, delimiterLength);
        }
        row.setView(text + from, (to < 0 ? length : to) - from);
    }

    private static void setCharacter(Row row, int offset) {
        if (offset == row.length(0)) {
            row.setNull();
        } else {
            row.setView(row.address(0) + offset, Utf8.next(row.address(0), row.length(0), offset) - offset);
        }
    }

    private static boolean isTrimmed(Row row, long character, int length) {
        return row.argumentCount() == 1
                ? Character.isWhitespace(Utf8.codePoint(character, length))
                : Utf8.indexOf(row.address(1), row.length(1), 0, character, length) >= 0;
    }
}
