package dev.tarn.shell;

import dev.tarn.core.type.Column;
import java.time.ZoneId;
import java.util.List;

/** A GitHub-flavoured table, in which no value can become markup. */
final class MarkdownPrinter {
    private static final String MARKUP = "\\`*_[]<>|&~$";

    private MarkdownPrinter() {}

    static Printer.ByRow begin(List<Column> columns, ZoneId zone, StringBuilder out) {
        Cells cells = new Cells(columns, zone);
        appendLine(cells.names(), out);
        for (int i = 0; i < columns.size(); i++) {
            out.append(cells.alignsRight(i) ? "| ---: " : "| --- ");
        }
        out.append("|\n");
        return (row, text) -> appendLine(cells.of(row), text);
    }

    private static void appendLine(List<String> cells, StringBuilder out) {
        for (String cell : cells) {
            out.append("| ");
            for (int i = 0; i < cell.length(); i++) {
                if (isMarkup(cell, i)) {
                    out.append('\\');
                }
                out.append(cell.charAt(i));
            }
            out.append(' ');
        }
        out.append("|\n");
    }

    /** An underscore before a letter or a digit cannot end an emphasis, so {@code user_id} stays as it is. */
    private static boolean isMarkup(String cell, int index) {
        boolean beforeWord = index + 1 < cell.length() && Character.isLetterOrDigit(cell.charAt(index + 1));
        return MARKUP.indexOf(cell.charAt(index)) >= 0 && !(cell.charAt(index) == '_' && beforeWord);
    }
}
