package dev.tarn.shell;

import java.util.HexFormat;

/** Makes text safe to show on a terminal, and measures it there. */
final class TerminalText {
    /** The first and last code points of the ranges that take two cells: East Asian scripts and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF01, 0xFF60,
        0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private TerminalText() {}

    /** Spells out control characters, as {@code \n} or as their code. */
    static String escape(String text) {
        return escape(text, false);
    }

    /** The same, but for line feeds. */
    static String escapeInLines(String text) {
        return escape(text, true);
    }

    /** The cells that escaped text takes. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            width += width(text.codePointAt(i));
        }
        return width;
    }

    private static String escape(String text, boolean keepLines) {
        int first = 0;
        while (first < text.length() && !isControl(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder escaped = new StringBuilder().append(text, 0, first);
        for (int i = first; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> escaped.append(keepLines ? "\n" : "\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> {
                    if (isControl(character)) {
                        escaped.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        escaped.append(character);
                    }
                }
            }
        }
        return escaped.toString();
    }

    /** Counts those that break a line or turn the direction of the text too. */
    private static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    private static int width(int codePoint) {
        if (codePoint < 0x300) {
            return 1;
        }
        int category = Character.getType(codePoint);
        if (category == Character.NON_SPACING_MARK || category == Character.FORMAT) {
            return 0;
        }
        for (int i = 0; i < WIDE.length; i += 2) {
            if (codePoint >= WIDE[i] && codePoint <= WIDE[i + 1]) {
                return 2;
            }
        }
        return 1;
    }
}
