package dev.tarn.storage.text.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.MeteredText;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.Tally;
import dev.tarn.storage.text.TextFile;
import dev.tarn.storage.text.field.LineDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Matches lines, and points the needed columns at the bytes of their groups. */
final class GroupSplitter implements LineDecoder.Splitter {
    private final Matcher matcher;
    private final int[] needed;
    private final Tally unmatched;
    private final MeteredText text = new MeteredText(this::checkCancelled);
    private @Nullable LineDecoder decoder;
    private byte[] bytes = new byte[0];
    /** Where each character starts, in a line that is not ASCII. */
    private int[] starts = new int[0];

    GroupSplitter(Pattern pattern, int[] needed, Tally unmatched) {
        this.matcher = pattern.matcher("");
        this.needed = needed;
        this.unmatched = unmatched;
    }

    @Override
    public void split(TextFile file, Block line, LineDecoder row) {
        decoder = row;
        if (bytes.length < line.length()) {
            bytes = new byte[line.length() + line.length() / 2];
        }
        Memory.copy(line.address(), bytes, 0, line.length());
        String characters = new String(bytes, 0, line.length(), UTF_8);
        if (!matches(file, line, characters)) {
            unmatched.add(1, file, line.offset(), () -> ": " + Excerpts.of(characters));
            return;
        }
        boolean isAscii = characters.length() == line.length();
        if (!isAscii) {
            findStarts(line.length());
        }
        for (int column : needed) {
            int start = matcher.start(column + 1);
            int end = matcher.end(column + 1);
            if (start >= 0) {
                row.setField(
                        column,
                        line.address() + (isAscii ? start : starts[start]),
                        line.address() + (isAscii ? end : starts[end]));
            }
        }
    }

    private boolean matches(TextFile file, Block line, String characters) {
        try {
            return matcher.reset(text.reset(characters)).matches();
        } catch (MeteredText.Exhausted | StackOverflowError endless) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    file.place(line.offset()) + ": input.regex backtracks too much on " + Excerpts.of(characters) + ". "
                            + MeteredText.ADVICE);
        }
    }

    private void findStarts(int length) {
        if (starts.length <= length) {
            starts = new int[bytes.length + 1];
        }
        int character = 0;
        for (int at = 0; at < length; at++) {
            if ((bytes[at] & 0xC0) != 0x80) {
                starts[character++] = at;
            }
            // Four bytes are two characters in Java.
            if ((bytes[at] & 0xF8) == 0xF0) {
                starts[character++] = at;
            }
        }
        starts[character] = length;
    }

    private void checkCancelled() {
        requireNonNull(decoder).checkRunning();
    }
}
