package dev.tarn.shell.print;

import dev.tarn.core.text.TextBuffer;
import java.util.List;

/** A GitHub-flavoured table, in which no value can become markup. */
final class MarkdownPrinter {
    private static final String MARKUP = "\\`*_[]<>|&~$";

    private MarkdownPrinter() {}

    static Printer.ByRow begin(Cells cells, TextBuffer out) {
        out.append(line(cells.names()));
        for (int i = 0; i < cells.columns().size(); i++) {
            out.append(cells.alignsRight(i) ? "| ---: " : "| --- ");
        }
        out.append("|\n");
        return (rows, row, text) -> text.append(line(cells.of(rows, row)));
    }

    private static String line(List<Cells.Cell> cells) {
        StringBuilder line = new StringBuilder();
        for (Cells.Cell cell : cells) {
            line.append("| ");
            for (int i = 0; i < cell.text().length(); i++) {
                if (isMarkup(cell.text(), i)) {
                    line.append('\\');
                }
                line.append(cell.text().charAt(i));
            }
            line.append(' ');
        }
        return line.append("|\n").toString();
    }

    /** An underscore before a letter or a digit cannot end an emphasis, so {@code user_id} stays as it is. */
    private static boolean isMarkup(String cell, int index) {
        boolean beforeWord = index + 1 < cell.length() && Character.isLetterOrDigit(cell.charAt(index + 1));
        return MARKUP.indexOf(cell.charAt(index)) >= 0 && !(cell.charAt(index) == '_' && beforeWord);
    }
}
