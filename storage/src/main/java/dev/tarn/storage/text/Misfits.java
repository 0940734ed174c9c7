package dev.tarn.storage.text;

import dev.tarn.core.text.NumberBytes;
import org.jspecify.annotations.Nullable;

/** Notices a column that is text only because of a few values, such as {@code n/a} among numbers or a totals row. */
final class Misfits {
    /** Past this many in one part of a file, the column is plainly text. */
    private static final int ENOUGH = 8;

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

    /** An excerpt of the first, or null unless most values looked at were of some other type than text. */
    @Nullable
    String surprise() {
        return fitting > count ? first : null;
    }
}
