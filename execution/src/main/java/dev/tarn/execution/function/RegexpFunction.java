package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.text.MeteredText;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Prepared;
import dev.tarn.execution.function.kernel.Row;
import java.util.regex.Matcher;

/** Regular expressions, in Java's syntax. A pattern is searched for anywhere in the text. */
enum RegexpFunction implements ScalarFunction {
    REGEXP_LIKE("varchar, varchar -> boolean", "Whether the pattern is found anywhere in the text."),
    REGEXP_COUNT("varchar, varchar -> bigint", "The number of matches."),
    REGEXP_POSITION("varchar, varchar -> bigint", "Where the first match starts, or -1."),
    REGEXP_EXTRACT("varchar, varchar, bigint? -> varchar", "The first match, or a group of it, or NULL."),
    REGEXP_EXTRACT_ALL("varchar, varchar, bigint? -> array(varchar)", "All matches, or a group of each."),
    REGEXP_REPLACE(
            "varchar, varchar, varchar? -> varchar",
            "Replaces or removes each match. `$1` and `${name}` stand for groups."),
    REGEXP_SPLIT("varchar, varchar -> array(varchar)", "The parts between matches, empty ones too.");

    private final String overloads;
    private final String description;

    RegexpFunction(String overloads, String description) {
        this.overloads = overloads;
        this.description = description;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Kernel bind(Binding call) {
        MeteredText text = new MeteredText(call.context().cancellation()::check);
        Prepared<RegexpSearch> searches = Prepared.ofText(1, pattern -> new RegexpSearch(pattern, text));
        Packer packer = new Packer(call.arena());
        return ofRows(row -> {
            RegexpSearch search = searches.get(row);
            try {
                apply(search, row, packer);
            } catch (MeteredText.Exhausted | StackOverflowError endless) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The regular expression " + Failures.quote(row.string(1)) + " backtracks too much on "
                                + Failures.quote(row.string(0))
                                + ". " + MeteredText.ADVICE);
            }
        });
    }

    private void apply(RegexpSearch search, Row row, Packer packer) {
        Matcher matcher = search.matcher();
        switch (this) {
            case REGEXP_LIKE -> row.setBoolean(search.findFirst(row));
            case REGEXP_COUNT -> row.setLong(search.start(row).results().count());
            case REGEXP_POSITION ->
                row.setLong(search.findFirst(row) ? row.string(0).codePointCount(0, matcher.start()) + 1 : -1);
            case REGEXP_EXTRACT_ALL -> extractAll(search.start(row), row, packer);
            case REGEXP_SPLIT -> split(search.start(row), row, packer);
            case REGEXP_EXTRACT -> {
                int group = checkGroup(matcher, row.getLong(2, 0));
                row.setString(search.findFirst(row) ? matcher.group(group) : null);
            }
            case REGEXP_REPLACE ->
                row.setString(replace(search.start(row), row.argumentCount() > 2 ? row.string(2) : ""));
        }
    }

    private static void extractAll(Matcher matcher, Row row, Packer out) {
        int group = checkGroup(matcher, row.getLong(2, 0));
        out.clear();
        out.begin();
        while (matcher.find()) {
            String text = matcher.group(group);
            if (text == null) {
                out.addNull();
            } else {
                out.addBytes(text.getBytes(UTF_8));
            }
        }
        row.setPacked(out);
    }

    private static void split(Matcher matcher, Row row, Packer out) {
        String text = row.string(0);
        out.clear();
        out.begin();
        int from = 0;
        for (; matcher.find(); from = matcher.end()) {
            out.addBytes(text.substring(from, matcher.start()).getBytes(UTF_8));
        }
        out.addBytes(text.substring(from).getBytes(UTF_8));
        row.setPacked(out);
    }

    private static int checkGroup(Matcher matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Failures.invalidArgument(
                    "The regular expression " + Failures.quote(matcher.pattern().pattern()) + " has no group " + group);
        }
        return (int) group;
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
