package dev.tarn.engine.inspect;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The pattern of a SHOW, which matches whole names in any case. It is a regular expression in which, as in Athena, a bare
 * {@code *} stands for any text. So does SQL's {@code %}, beside which {@code _} stands for any character.
 */
final class NameFilter {
    private NameFilter() {}

    static Predicate<String> of(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        String regex = (pattern.contains("%") ? pattern.replace("_", ".").replace("%", "*") : pattern)
                .replaceAll("(?<![.\\])\\\\])\\*+", ".*");
        try {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The pattern '" + pattern + "' is not valid: " + e.getDescription()
                            + ". Write * for any text and | between choices",
                    e);
        }
    }
}
