package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.MeteredText;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Prepared;
import dev.tarn.execution.function.kernel.Row;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions, in Java's syntax. A pattern is searched for anywhere in the text. */
enum RegexpFunction implements ScalarFunction {
    REGEXP_LIKE("varchar, varchar -> boolean"),
    REGEXP_COUNT("varchar, varchar -> bigint"),
    REGEXP_EXTRACT("varchar, varchar, bigint? -> varchar"),
    REGEXP_REPLACE("varchar, varchar, varchar? -> varchar");

    private final String overloads;

    RegexpFunction(String overloads) {
        this.overloads = overloads;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public Kernel bind(Binding call) {
        Prepared<Matcher> matchers = Prepared.ofText(1, RegexpFunction::compile);
        MeteredText text = new MeteredText(call.context().cancellation()::check);
        return ofRows(row -> {
            Matcher matcher = matchers.get(row).reset(text.reset(row.string(0)));
            try {
                apply(matcher, row);
            } catch (MeteredText.Exhausted | StackOverflowError endless) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The regular expression " + Failures.quote(row.string(1)) + " backtracks too much on "
                                + Failures.quote(row.string(0))
                                + ". " + MeteredText.ADVICE);
            }
        });
    }

    private void apply(Matcher matcher, Row row) {
        switch (this) {
            case REGEXP_LIKE -> row.setBoolean(matcher.find());
            case REGEXP_COUNT -> row.setLong(matcher.results().count());
            case REGEXP_EXTRACT -> row.setString(extract(matcher, row.getLong(2, 0)));
            case REGEXP_REPLACE -> row.setString(replace(matcher, row.argumentCount() > 2 ? row.string(2) : ""));
        }
    }

    private static Matcher compile(String pattern) {
        try {
            return Pattern.compile(pattern).matcher("");
        } catch (PatternSyntaxException e) {
            throw Failures.invalidArgument(
                    Failures.quote(pattern) + " is not a regular expression: " + e.getDescription());
        }
    }

    private static @Nullable String extract(Matcher matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Failures.invalidArgument(
                    "The regular expression " + Failures.quote(matcher.pattern().pattern()) + " has no group " + group);
        }
        return matcher.find() ? matcher.group((int) group) : null;
    }

    private static String replace(Matcher matcher, String replacement) {
        try {
            return matcher.replaceAll(replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw Failures.invalidArgument("Cannot replace with " + Failures.quote(replacement) + ": " + e.getMessage()
                    + ". Write \\$ for a dollar sign");
        }
    }
}
