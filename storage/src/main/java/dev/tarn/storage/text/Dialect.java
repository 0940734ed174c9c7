package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;

/**
 * The ASCII characters that structure a text. Lines end in LF, CR or CRLF.
 *
 * @param quote opens a field, and is data anywhere else in an unquoted one; or {@link #NONE}
 * @param escape makes data of the next character: inside quotes, or anywhere on its line if there is no quote; or
 *     {@link #NONE}. A doubled quote is data whatever the escape is.
 */
public record Dialect(int delimiter, int quote, int escape) {
    /** Equal to no byte, signed or not. */
    public static final int NONE = 256;

    public static Dialect csv(int delimiter) {
        return new Dialect(delimiter, '"', NONE);
    }

    public static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    /** The character that an option or a property gives. {@code \t} is a tab. */
    public static int character(String option, String text) {
        if (text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1 || text.charAt(0) > 0x7F || isLineEnd(text.charAt(0))) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    option + " must be one ASCII character that does not end a line, not " + Excerpts.of(text));
        }
        return text.charAt(0);
    }

    public static void checkDistinct(String option, int delimiter, int quoteOrEscape) {
        if (delimiter == quoteOrEscape && delimiter != NONE) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION, option + " must differ from the quote and the escape character");
        }
    }
}
