package dev.tarn.shell.print;

import dev.tarn.core.text.TextBuffer;
import java.util.List;

/** Draws the lines of a table. */
final class Box {
    /** What a column takes besides its text: a border and two spaces. */
    static final int FRAME = 3;

    private static final int WIDEST_COLUMN = 200;

    final int[] widths;
    private final boolean[] alignsRight;
    private final Palette palette;

    Box(int[] widths, boolean[] alignsRight, Palette palette) {
        this.widths = widths;
        this.alignsRight = alignsRight;
        this.palette = palette;
    }

    /** Every column, wide enough for its name and its type. */
    static Box around(Cells cells) {
        boolean[] alignsRight = new boolean[cells.columns().size()];
        for (int i = 0; i < alignsRight.length; i++) {
            alignsRight[i] = cells.alignsRight(i);
        }
        Box box = new Box(new int[alignsRight.length], alignsRight, Palette.NONE);
        box.widen(cells.names());
        box.widen(cells.types());
        return box;
    }

    /** A value that is longer than any column gets sticks out. */
    void widen(List<Cells.Cell> line) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(
                    widths[i],
                    Math.min(WIDEST_COLUMN, TerminalText.width(line.get(i).text())));
        }
    }

    void head(List<Cells.Cell> names, List<Cells.Cell> types, TextBuffer out) {
        rule("┌┬┐", out);
        line(names, out);
        line(types, out);
        rule("├┼┤", out);
    }

    void line(List<Cells.Cell> line, TextBuffer out) {
        String border = palette.paint(Style.FAINT, "│");
        for (int i = 0; i < widths.length; i++) {
            Cells.Cell cell = line.get(i);
            String text = palette.paint(cell.style(), cell.text());
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cell.text())));
            out.append(border)
                    .append(' ')
                    .append(alignsRight[i] ? padding + text : text + padding)
                    .append(' ');
        }
        out.append(border).append('\n');
    }

    void foot(TextBuffer out) {
        rule("└┴┘", out);
    }

    /** The joints are the left, the inner and the right one. */
    private void rule(String joints, TextBuffer out) {
        StringBuilder rule = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            rule.append(joints.charAt(i == 0 ? 0 : 1)).append("─".repeat(widths[i] + 2));
        }
        out.append(palette.paint(Style.FAINT, rule.append(joints.charAt(2)).toString()))
                .append('\n');
    }
}
