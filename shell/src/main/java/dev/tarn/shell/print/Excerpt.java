package dev.tarn.shell.print;

import dev.tarn.parser.SqlText;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The line of SQL that an error names, with carets under the place. */
public record Excerpt(String line, String carets) {
    /** A position further on in a message is one in a view or a file. */
    private static final Pattern POSITION =
            Pattern.compile("(?:Syntax error at line|Line) (\\d{1,9}), column (\\d{1,9}): ");

    private static final Pattern WORD = Pattern.compile("(?U)\\w+|'[^']*'|\"[^\"]*\"|`[^`]*`|.?");
    private static final int LONGEST_BEFORE = 40;
    private static final int WIDTH = 72;

    public static Optional<Excerpt> of(String message, SqlText statement) {
        Matcher position = POSITION.matcher(message);
        if (!position.lookingAt()) {
            return Optional.empty();
        }
        int number = Integer.parseInt(position.group(1));
        int index = number - statement.line();
        int offset = Integer.parseInt(position.group(2)) - (index == 0 ? statement.column() : 1);
        if (index < 0 || offset < 0) {
            return Optional.empty();
        }
        return statement
                .text()
                .lines()
                .skip(index)
                .findFirst()
                .map(line -> at(line.replace('\t', ' '), Math.min(offset, line.length()), number));
    }

    private static Excerpt at(String line, int offset, int number) {
        String before = line.substring(0, offset);
        if (line.length() > WIDTH && before.codePointCount(0, offset) > LONGEST_BEFORE) {
            before = "…" + before.substring(before.offsetByCodePoints(offset, -LONGEST_BEFORE));
        }
        before = TerminalText.escape(before);
        int indent = TerminalText.width(before);
        String rest = TerminalText.cut(
                TerminalText.escape(line.substring(offset)), Math.max(WIDTH - indent, WIDTH - LONGEST_BEFORE));
        Matcher word = WORD.matcher(rest);
        int length = word.lookingAt() ? TerminalText.width(word.group()) : 0;
        String gutter = "  " + number + " | ";
        return new Excerpt(
                gutter + before + rest, " ".repeat(gutter.length() + indent) + "^".repeat(Math.max(1, length)));
    }
}
