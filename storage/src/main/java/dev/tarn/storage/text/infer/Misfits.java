package dev.tarn.storage.text.infer;

import dev.tarn.core.text.NumberBytes;
import dev.tarn.storage.text.Excerpts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices a column that is text against expectation: for {@code n/a} among numbers, a totals row, or {@code 1,234.5}. */
public final class Misfits {
    /** Past this many in one part of a file, the column is plainly text. */
    private static final int ENOUGH = 8;

    /** The excerpt of a number with thousands separators or a currency sign. */
    private static final Pattern FORMATTED = Pattern.compile(
            "'-?(\\d{1,3}(([,\\h]\\d{3})+([.,]\\d+)?|(\\.\\d{3})+,\\d+)|\\p{Sc}\\h?-?\\d[\\d.,]*|\\d[\\d.,]*\\h?\\p{Sc})'");

    /** The excerpt of a date, perhaps with a time, in a spelling that inference may leave as text. */
    private static final Pattern DATE = Pattern.compile(
            ("(?i)'(\\d\\d?[ -]MONTH[ -]\\d{2,4}|MONTH \\d\\d?,? \\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d?[./-]\\d\\d?[./-]\\d{4}"
                            + "|\\d{4}/\\d\\d?/\\d\\d?)(,? \\d\\d?:\\d\\d.*)?'")
                    .replace("MONTH", "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"));

    private long fitting;
    private long count;
    private @Nullable String first;

    /** Why a column is text, if its first value that fits no type is a date; else null. */
    public static @Nullable String explainDate(String excerpt) {
        return DATE.matcher(excerpt).matches()
                ? "is text because of values such as " + excerpt
                        + "; to read dates, give their pattern, as in dateformat = "
                        + "'%d %b %Y' or timestampformat = '%m/%d/%y %H:%M'"
                : null;
    }

    void addFitting() {
        fitting++;
    }

    public void add(long address, int length) {
        // Digits that are no number are a code, such as 007, and nobody is surprised that it stays text.
        if (count++ == 0 && NumberBytes.parseDigits(address, length) == NumberBytes.DECLINED) {
            first = Excerpts.of(address, length);
        }
    }

    public void add(Misfits more) {
        fitting += more.fitting;
        count += more.count;
        first = first != null ? first : more.first;
    }

    boolean hasSeenEnough() {
        return count >= ENOUGH;
    }

    /** Why the column is text and what to do about it, or null if that needs no saying. */
    public @Nullable String explain() {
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
                : explainDate(first);
    }
}
