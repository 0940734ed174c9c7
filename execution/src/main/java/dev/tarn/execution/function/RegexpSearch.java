package dev.tarn.execution.function;

import dev.tarn.core.text.MeteredText;
import dev.tarn.execution.function.kernel.Row;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A compiled pattern, for calls whose first argument is the text and whose second is the pattern. If each match must
 * start with some plain characters, those are sought in the bytes first, so most texts are never decoded.
 */
final class RegexpSearch {
    private static final Pattern PLAIN_START = Pattern.compile("[\\w /:=,;@%'\"<>-]*(?![?*{\\\\])");

    private final Matcher matcher;
    private final MeteredText text;
    private final int plainLength;

    RegexpSearch(String pattern, MeteredText text) {
        try {
            this.matcher = Pattern.compile(pattern).matcher("");
        } catch (PatternSyntaxException e) {
            throw Failures.invalidArgument(
                    Failures.quote(pattern) + " is not a regular expression: " + e.getDescription());
        }
        this.text = text;
        Matcher start = PLAIN_START.matcher(pattern);
        this.plainLength = !mayHaveOuterAlternative(pattern) && start.lookingAt() ? start.end() : 0;
    }

    /** On the match that {@link #findFirst} has found. */
    Matcher matcher() {
        return matcher;
    }

    /** The matcher, before the first match in the row's text. */
    Matcher start(Row row) {
        return matcher.reset(text.reset(row.string(0)));
    }

    boolean findFirst(Row row) {
        int from = Utf8.indexOf(row.address(0), row.length(0), 0, row.address(1), plainLength);
        return from >= 0 && start(row).find(Utf8.isAscii(row.address(0), from) ? from : 0);
    }

    /** Parentheses are counted only where none can be escaped, in a class or in a comment. */
    private static boolean mayHaveOuterAlternative(String pattern) {
        boolean countable = pattern.chars().noneMatch(c -> c == '\\' || c == '[' || c == '#');
        int depth = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == '|' && (depth == 0 || !countable)) {
                return true;
            }
        }
        return false;
    }
}
