package dev.tarn.core.text;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them: {@code 4096}, {@code 64MB}, {@code 1.5 GiB}. Units are powers of 1,024, as in Trino. */
public final class ByteSize {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([KMGT])I?)?B?");

    private ByteSize() {}

    /** Throws IllegalArgumentException unless the text is a size of at least a byte. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.trim().toUpperCase(Locale.ROOT));
        if (size.matches()) {
            int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
            long bytes = (long) (new BigDecimal(size.group(1)).doubleValue() * (1L << (10 * power)));
            if (bytes > 0) {
                return bytes;
            }
        }
        throw new IllegalArgumentException("Not a size: " + text);
    }
}
