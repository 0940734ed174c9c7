package dev.tarn.storage.text.json;

import static dev.tarn.storage.text.json.JsonSyntax.OPEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Boundaries;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Cutter;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.Tally;
import dev.tarn.storage.text.TextFile;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one JSON file between its records. What surrounds the records, an array or CloudTrail's object, is checked here and
 * overwritten with spaces, so every block is a plain sequence of values however large the array is.
 */
final class JsonCutter implements Cutter {
    private static final String RECORDS_KEY = "\"Records\"";

    private enum Place {
        START,
        LINES,
        VALUES,
        BEFORE_ELEMENT,
        AFTER_ELEMENT,
        AFTER_ARRAY,
        BEFORE_ENVELOPE,
        IN_ENVELOPE
    }

    private final JsonLayout layout;
    private final @Nullable Tally withoutRecords;
    private Place place;
    private volatile boolean byLines;
    private long envelopeOffset;
    private boolean hasRecords;

    /** The tally counts CloudTrail's objects that hold no records. */
    JsonCutter(JsonLayout layout, @Nullable Tally withoutRecords) {
        this.layout = layout;
        this.withoutRecords = withoutRecords;
        this.byLines = layout == JsonLayout.LINES;
        this.place = switch (layout) {
            case LINES -> Place.LINES;
            case VALUES -> Place.VALUES;
            case CLOUDTRAIL -> Place.BEFORE_ENVELOPE;
            default -> Place.START;
        };
    }

    /** Whether each record is on one line. Known once a block with a record has been cut. */
    boolean byLines() {
        return byLines;
    }

    @Override
    public long cut(TextFile file, Block text, boolean atEnd) {
        long at = JsonSyntax.skipWhitespace(text.address(), text.end());
        while (at < text.end()) {
            if (place == Place.LINES) {
                return Cutter.LINES.cut(file, text.from(at), atEnd);
            }
            if (place == Place.VALUES) {
                return atEnd ? text.end() : endOfWholeValues(at, text.end());
            }
            long next = step(file, text.from(at), atEnd);
            if (next == OPEN) {
                break;
            }
            at = JsonSyntax.skipWhitespace(next, text.end());
        }
        if (atEnd && (place == Place.BEFORE_ELEMENT || place == Place.AFTER_ELEMENT || place == Place.IN_ENVELOPE)) {
            throw file.malformed(
                    text.offsetOf(at),
                    ": the file ends before its JSON is closed; it is truncated, or lacks a quote or a bracket");
        }
        return at;
    }

    private static long endOfWholeValues(long start, long end) {
        long cut = JsonSyntax.lastObjectAfterObject(start, end);
        if (cut > start) {
            return cut;
        }
        while (cut < end) {
            long next = Memory.getByte(cut) == ',' ? cut + 1 : JsonSyntax.endOfValue(cut, end);
            if (next == OPEN) {
                break;
            }
            cut = JsonSyntax.skipWhitespace(next, end);
        }
        return cut;
    }

    /** Passes a record or a piece of what surrounds records, with which the rest starts. Changes nothing if it is open. */
    private long step(TextFile file, Block rest, boolean atEnd) {
        byte next = Memory.getByte(rest.address());
        return switch (place) {
            case START -> next == '[' ? pass(rest, 1, Place.BEFORE_ELEMENT) : chooseLayout(file, rest, atEnd);
            case BEFORE_ELEMENT, AFTER_ELEMENT -> stepInArray(file, rest);
            case BEFORE_ENVELOPE -> {
                if (next != '{') {
                    throw unexpected(
                            file, rest, "where a CloudTrail file has {\"Records\": [; use a JSON SerDe over TEXTFILE");
                }
                envelopeOffset = rest.offset();
                hasRecords = false;
                yield pass(rest, 1, Place.IN_ENVELOPE);
            }
            case IN_ENVELOPE -> stepInEnvelope(file, rest);
            default ->
                throw unexpected(
                        file,
                        rest,
                        "after the array of records; to read each array as one value, give format = 'unstructured'");
        };
    }

    private long chooseLayout(TextFile file, Block rest, boolean atEnd) {
        if (layout == JsonLayout.ARRAY) {
            throw unexpected(file, rest, "where an array should start; leave out the option format");
        }
        if (layout == JsonLayout.ARRAY_OR_LINES) {
            long second = Boundaries.nextLine(rest.address(), rest.end());
            if (second == rest.end() && !atEnd) {
                return OPEN;
            }
            boolean indented = second < rest.end() && (Memory.getByte(second) == ' ' || Memory.getByte(second) == '\t');
            byLines = !indented && JsonSyntax.skipWhitespace(rest.address() + 1, second) < second;
        }
        return pass(rest, 0, byLines ? Place.LINES : Place.VALUES);
    }

    private long stepInArray(TextFile file, Block rest) {
        byte next = Memory.getByte(rest.address());
        if (next == ']') {
            return pass(rest, 1, layout == JsonLayout.CLOUDTRAIL ? Place.IN_ENVELOPE : Place.AFTER_ARRAY);
        }
        if ((next == ',') != (place == Place.AFTER_ELEMENT)) {
            throw unexpected(
                    file, rest, "in the array of records, which needs one comma between two; correct the file");
        }
        if (next == ',') {
            return pass(rest, 1, Place.BEFORE_ELEMENT);
        }
        long end = JsonSyntax.endOfValue(rest.address(), rest.end());
        place = end == OPEN ? place : Place.AFTER_ELEMENT;
        return end;
    }

    private long stepInEnvelope(TextFile file, Block rest) {
        byte next = Memory.getByte(rest.address());
        if (next == '}' && !hasRecords && withoutRecords != null) {
            withoutRecords.add(1, file, envelopeOffset, () -> "");
        }
        if (next == '}' || next == ',') {
            return pass(rest, 1, next == '}' ? Place.BEFORE_ENVELOPE : Place.IN_ENVELOPE);
        }
        long keyEnd = JsonSyntax.endOfValue(rest.address(), rest.end());
        long colon = keyEnd == OPEN ? rest.end() : JsonSyntax.skipWhitespace(keyEnd, rest.end());
        long value = JsonSyntax.skipWhitespace(colon + 1, rest.end());
        if (next != '"' || (colon < rest.end() && Memory.getByte(colon) != ':')) {
            throw unexpected(file, rest, "where a key and a colon should be; correct the file");
        }
        if (value >= rest.end()) {
            return OPEN;
        }
        String key = new String(Memory.toArray(rest.address(), (int) (keyEnd - rest.address())), UTF_8);
        if (key.equalsIgnoreCase(RECORDS_KEY) && Memory.getByte(value) == '[') {
            hasRecords = true;
            return pass(rest, value + 1 - rest.address(), Place.BEFORE_ELEMENT);
        }
        long end = JsonSyntax.endOfValue(value, rest.end());
        return end == OPEN ? OPEN : pass(rest, end - rest.address(), Place.IN_ENVELOPE);
    }

    private long pass(Block rest, long length, Place after) {
        Memory.fill(rest.address(), length, (byte) ' ');
        place = after;
        return rest.address() + length;
    }

    private static TarnException unexpected(TextFile file, Block rest, String where) {
        long lineEnd = ByteSearch.indexOf(rest.address(), rest.end(), '\n', '\r');
        return file.malformed(
                rest.offset(),
                ": found " + Excerpts.of(rest.address(), (int) (lineEnd - rest.address())) + " " + where);
    }
}
