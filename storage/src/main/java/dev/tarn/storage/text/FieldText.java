package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;

/** Gives fields their text: NULL, or a view into the block, or a copy if there were escapes to remove. Immutable. */
final class FieldText {
    private final Dialect dialect;
    private final byte[][] nullTexts;
    /** A bit for the length of each text that means NULL, modulo 64. */
    private final long nullLengths;

    /** A quoted field is never NULL. */
    FieldText(Dialect dialect, List<String> nullTexts) {
        this.dialect = dialect;
        this.nullTexts = new byte[nullTexts.size()][];
        long lengths = 0;
        for (int i = 0; i < nullTexts.size(); i++) {
            this.nullTexts[i] = nullTexts.get(i).getBytes(UTF_8);
            lengths |= 1L << this.nullTexts[i].length;
        }
        this.nullLengths = lengths;
    }

    /** The fields of a well-quoted record, as names: without quotes or the spaces around them. */
    static List<String> names(Records records, int record, Dialect dialect, FlatVector scratch) {
        FieldText text = new FieldText(dialect, List.of());
        int[] selected = {record};
        List<String> names = new ArrayList<>();
        for (int field = 0; field < records.width(record); field++) {
            String name = String.valueOf(
                    text.load(records, field, selected, 1, scratch).get(0));
            String bare = name.replace('\u00A0', ' ').strip();
            boolean quotedAfterSpace = bare.length() > 1
                    && name.charAt(0) == ' '
                    && bare.charAt(0) == dialect.quote()
                    && bare.charAt(bare.length() - 1) == dialect.quote();
            names.add(quotedAfterSpace ? bare.substring(1, bare.length() - 1) : bare);
        }
        return names;
    }

    /** Fills the target with one field of the selected records, which are well quoted, and returns it. */
    FlatVector load(Records records, int field, int[] selected, int count, FlatVector target) {
        long slots = target.reset(count).slots();
        long address = records.block.address() + 1;
        int[] bounds = records.bounds;
        int[] first = records.first;
        int[] last = records.last;
        int quote = dialect.quote();
        boolean escapesAnywhere = quote == Dialect.NONE && dialect.escape() != Dialect.NONE;
        long lengths = nullLengths;
        for (int row = 0; row < count; row++) {
            int record = selected[row];
            int index = first[record] + field;
            if (index >= last[record]) {
                target.setNull(row);
                continue;
            }
            long start = address + bounds[index];
            int length = bounds[index + 1] - bounds[index] - 1;
            if (Memory.getByte(start) == quote && length > 0) {
                unescape(start + 1, ByteSearch.lastIndexOf(start + 1, start + length, quote), target, row);
            } else if (((lengths >>> length) & 1) != 0 && isNull(start, length)) {
                target.setNull(row);
            } else if (escapesAnywhere) {
                unescape(start, start + length, target, row);
            } else {
                Memory.putLong(slots + 16L * row, start);
                Memory.putLong(slots + 16L * row + 8, length);
            }
        }
        return target;
    }

    private boolean isNull(long address, int length) {
        for (byte[] text : nullTexts) {
            int same = 0;
            while (same < length && same < text.length && Memory.getByte(address + same) == text[same]) {
                same++;
            }
            if (same == length && same == text.length) {
                return true;
            }
        }
        return false;
    }

    private void unescape(long start, long end, FlatVector target, int row) {
        int quote = dialect.quote();
        int escape = dialect.escape();
        int length = (int) (end - start);
        if (ByteSearch.indexOf(start, end, quote == Dialect.NONE ? escape : quote, escape) == end) {
            target.setView(row, start, length);
            return;
        }
        long copy = target.allocateBytes(row, length);
        int copied = 0;
        long at = start;
        while (at < end) {
            byte character = Memory.getByte(at++);
            if ((character == quote || character == escape) && at < end) {
                byte next = Memory.getByte(at);
                // Inside quotes, an escape before an ordinary character is data, as in C:\temp.
                if (quote == Dialect.NONE || next == quote || next == escape) {
                    character = next;
                    at++;
                }
            }
            Memory.putByte(copy + copied++, character);
        }
        target.setView(row, copy, copied);
    }
}
