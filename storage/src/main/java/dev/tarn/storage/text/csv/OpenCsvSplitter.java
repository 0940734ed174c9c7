package dev.tarn.storage.text.csv;

import dev.tarn.core.memory.Memory;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.Tally;
import dev.tarn.storage.text.TextFile;
import dev.tarn.storage.text.field.LineDecoder;

/**
 * Splits a line as OpenCSV does, which differs from RFC 4180 for odd text: a quote opens a quoted stretch anywhere in a
 * field, and an escape that escapes nothing is dropped. Thread-safe.
 *
 * @param width the fields past these are not looked at
 */
record OpenCsvSplitter(Dialect dialect, int width, Tally unclosed, Tally droppedEscapes)
        implements LineDecoder.Splitter {
    @Override
    public void split(TextFile file, Block line, LineDecoder row) {
        long at = line.address();
        long end = line.end();
        if (at == end) {
            return;
        }
        int quote = dialect.quote();
        int escape = dialect.escape();
        // The next quote or escape, or the line's end.
        long special = -1;
        for (int field = 0; field < width && at <= end; field++) {
            if (special < at) {
                special = nextSpecial(at, end);
            }
            long start = at;
            long stop;
            if (special == at && at < end && Memory.getByte(at) == quote) {
                start = at + 1;
                stop = ByteSearch.indexOf(start, end, quote, escape);
                boolean closes = stop < end
                        && Memory.getByte(stop) == quote
                        && (stop + 1 == end || Memory.getByte(stop + 1) == dialect.delimiter());
                if (!closes) {
                    splitOdd(file, line, at, field, row);
                    return;
                }
                at = stop + 2;
            } else {
                stop = ByteSearch.indexOf(at, end, dialect.delimiter(), Dialect.NONE);
                if (special < stop) {
                    splitOdd(file, line, at, field, row);
                    return;
                }
                at = stop + 1;
            }
            row.setField(field, start, stop);
        }
    }

    private long nextSpecial(long from, long end) {
        if (dialect.quote() != Dialect.NONE) {
            return ByteSearch.indexOf(from, end, dialect.quote(), dialect.escape());
        }
        return dialect.escape() == Dialect.NONE ? end : ByteSearch.indexOf(from, end, dialect.escape(), Dialect.NONE);
    }

    /** Reads the rest of a line a byte at a time. The fields' text is written over it, and never overtakes the reading. */
    private void splitOdd(TextFile file, Block line, long from, int firstField, LineDecoder row) {
        int field = firstField;
        long start = from;
        long written = from;
        boolean inQuotes = false;
        // Whether a quote or an escape can be escaped here, outside quotes.
        boolean inText = false;
        boolean dropped = false;
        int previous = dialect.delimiter();
        long at = from;
        while (at < line.end() && field < width) {
            int character = Memory.getByte(at++);
            int next = at < line.end() ? Memory.getByte(at) : dialect.delimiter();
            boolean isEscape = character == dialect.escape();
            boolean isQuote = character == dialect.quote();
            boolean escapesNext = (inQuotes || inText)
                    && (isQuote || isEscape)
                    && (next == dialect.quote() || (isEscape && next == character));
            if (escapesNext) {
                Memory.putByte(written++, (byte) next);
                character = next;
                at++;
            } else if (isEscape) {
                dropped = true;
            } else if (isQuote) {
                // A quote inside a field stays, but for one after leading spaces, or in the first three bytes of a
                // line.
                if (at - line.address() > 3 && previous != dialect.delimiter() && next != dialect.delimiter()) {
                    if (written > start && isWhitespace(start, written)) {
                        written = start;
                    } else {
                        Memory.putByte(written++, (byte) character);
                    }
                }
                inQuotes = !inQuotes;
            } else if (character == dialect.delimiter() && !inQuotes) {
                row.setField(field++, start, written);
                start = written;
                inText = false;
            } else {
                Memory.putByte(written++, (byte) character);
                inText = true;
            }
            inText ^= isQuote;
            previous = character;
        }
        if (inQuotes) {
            unclosed.add(1, file, line.offset(), () -> "");
        } else {
            row.setField(field, start, written);
        }
        if (dropped) {
            droppedEscapes.add(1, file, line.offset(), () -> "");
        }
    }

    private static boolean isWhitespace(long start, long end) {
        long at = start;
        while (at < end && Character.isWhitespace(Memory.getByte(at))) {
            at++;
        }
        return at == end;
    }
}
