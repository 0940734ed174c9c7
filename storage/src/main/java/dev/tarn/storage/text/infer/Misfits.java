package dev.tarn.storage.text.infer;

import dev.tarn.core.text.NumberBytes;
import dev.tarn.storage.text.Excerpts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices a column that is text against expectation: for {@code n/a} among numbers, a totals row, or {@code 1,234.5}. */
final class Misfits {
    /** Past this many in one part of a file, the column is plainly text. */
    private static final int ENOUGH = 8;

    /** The excerpt of a number with thousands separators or a currency sign. */
    private static final Pattern FORMATTED = Pattern.compile(
            "'-?(\\d{1,3}(([,\\h]\\d{3})+([.,]\\d+)?|(\\.\\d{3})+,\\d+)|\\p{Sc}\\h?-?\\d[\\d.,]*|\\d[\\d.,]*\\h?\\p{Sc})'");

    private long fitting;
    private long count;
    private @Nullable String first;

    void addFitting() {
        fitting++;
    }

    void add(long address, int length) {
        // Digits that are no number are a code, such as 007, and nobody is surprised that it stays text.
        if (count++ == 0 && NumberBytes.parseDigits(address, length) == NumberBytes.DECLINED) {
            first = Excerpts.of(address, length);
        }
    }

    void add(Misfits more) {
        fitting += more.fitting;
        count += more.count;
        first = first != null ? first : more.first;
    }

    boolean hasSeenEnough() {
        return count >= ENOUGH;
    }

    /** Why the column is text and what to do about it, or null if that needs no saying. */
    @Nullable
    String explain() {
        if (first == null) {
            return null;
        }
        String cause = "is text because of values such as " + first;
        if (FORMATTED.matcher(first).matches()) {
            return cause + "; to read such a number, remove its separators and signs with replace, and cast it";
        }
        return fitting > count
                ? cause
                        + "; nullstr names the text of a missing value, types declares a type, and skip passes over a first row of headings"
                : null;
    }
}
