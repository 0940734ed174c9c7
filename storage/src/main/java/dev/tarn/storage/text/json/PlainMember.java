package dev.tarn.storage.text.json;

import static dev.tarn.storage.text.ByteSearch.HIGH_BITS;
import static dev.tarn.storage.text.ByteSearch.ONES;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises, a word at a time, the commonest member of an object: an expected key, and a scalar with no escape or exponent.
 * What it declines is left to Jackson. The text is a block's, so words may be read a little past its end.
 */
final class PlainMember {
    static final long DECLINED = -1;

    private static final Pattern PLAIN_KEY = Pattern.compile("[ -~&&[^\"\\\\]]{0,48}");
    /** Longer runs of digits are declined, long before they are too long for Jackson. */
    private static final int MAX_DIGITS = 24;

    private static final int TRUE = 0x65757274;
    private static final int FALS = 0x736C6166;
    private static final int NULL = 0x6C6C756E;

    /** The key in quotes and a colon. */
    private final long[] words;

    private final int length;
    private final long lastWordMask;

    private PlainMember(byte[] text) {
        this.length = text.length;
        this.words = new long[(length + 7) / 8];
        this.lastWordMask = -1L >>> (8 * (8 * words.length - length));
        ByteBuffer.wrap(Arrays.copyOf(text, 8 * words.length))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(words);
    }

    /** Null for a key that is long, or may be spelt with escapes. */
    static @Nullable PlainMember of(String key) {
        return PLAIN_KEY.matcher(key).matches() ? new PlainMember(('"' + key + "\":").getBytes(UTF_8)) : null;
    }

    /** Where the value starts, if the key comes next. One space may follow the comma and the colon. */
    long startOfValue(long from, boolean afterComma) {
        long at = from;
        if (afterComma) {
            if (Memory.getByte(at) != ',') {
                return DECLINED;
            }
            at = afterSpace(at + 1);
        }
        int last = words.length - 1;
        long difference = (Memory.getLong(at + 8L * last) & lastWordMask) ^ words[last];
        for (int i = 0; i < last; i++) {
            difference |= Memory.getLong(at + 8L * i) ^ words[i];
        }
        return difference == 0 ? afterSpace(at + length) : DECLINED;
    }

    /** The token that a scalar with this first byte would be, or null. Every number passes for a float. */
    static @Nullable JsonToken tokenOf(int first) {
        if (first == '"') {
            return JsonToken.VALUE_STRING;
        }
        if ((first >= '0' && first <= '9') || first == '-') {
            return JsonToken.VALUE_NUMBER_FLOAT;
        }
        return first == 'n'
                ? JsonToken.VALUE_NULL
                : first == 't' ? JsonToken.VALUE_TRUE : first == 'f' ? JsonToken.VALUE_FALSE : null;
    }

    /** The end of the scalar, which a comma or a brace must follow. It starts before {@code end}. */
    static long endOfValue(JsonToken token, long start, long end) {
        long after;
        if (token == JsonToken.VALUE_STRING) {
            after = endOfString(start + 1, end);
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            after = endOfNumber(start);
        } else if (token == JsonToken.VALUE_FALSE) {
            after = Memory.getInt(start) == FALS && Memory.getByte(start + 4) == 'e' ? start + 5 : DECLINED;
        } else {
            after = Memory.getInt(start) == (token == JsonToken.VALUE_TRUE ? TRUE : NULL) ? start + 4 : DECLINED;
        }
        boolean isClosed =
                after != DECLINED && after < end && (Memory.getByte(after) == ',' || Memory.getByte(after) == '}');
        return isClosed ? after : DECLINED;
    }

    private static long endOfString(long from, long end) {
        for (long at = from; at < end; at += 8) {
            long word = Memory.getLong(at);
            long borrows = ((word ^ ('"' * ONES)) - ONES) | ((word ^ ('\\' * ONES)) - ONES) | (word - ' ' * ONES);
            long special = borrows & ~word & HIGH_BITS;
            if (special != 0) {
                long first = at + (Long.numberOfTrailingZeros(special) >>> 3);
                return Memory.getByte(first) == '"' ? first + 1 : DECLINED;
            }
        }
        return DECLINED;
    }

    private static long endOfNumber(long start) {
        long whole = Memory.getByte(start) == '-' ? start + 1 : start;
        long point = endOfDigits(whole);
        if (point == whole || (point > whole + 1 && Memory.getByte(whole) == '0')) {
            return DECLINED;
        }
        if (Memory.getByte(point) != '.') {
            return point;
        }
        long end = endOfDigits(point + 1);
        return end > point + 1 ? end : DECLINED;
    }

    private static long endOfDigits(long from) {
        for (int i = 0; i < MAX_DIGITS; i += 8) {
            long word = Memory.getLong(from + i) ^ ('0' * ONES);
            long others = ((word + (0x80 - 10) * ONES) | word) & HIGH_BITS;
            if (others != 0) {
                return from + i + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
        return from + MAX_DIGITS;
    }

    private static long afterSpace(long at) {
        return Memory.getByte(at) == ' ' ? at + 1 : at;
    }
}
