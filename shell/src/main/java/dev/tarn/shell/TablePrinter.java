package dev.tarn.shell;

import dev.tarn.core.type.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A boxed table. Rows are measured and printed a block at a time, so a column may widen on the way down. */
final class TablePrinter implements Printer.ByRow {
    private static final int BLOCK_ROWS = 1000;
    /** A longer value sticks out of its column, and is never cut. */
    private static final int WIDEST_COLUMN = 200;

    private final Cells cells;
    private final int[] widths;
    private final List<List<String>> block = new ArrayList<>();
    private boolean headerPrinted;
    private long rowCount;

    TablePrinter(List<Column> columns, ZoneId zone) {
        cells = new Cells(columns, zone);
        widths = new int[columns.size()];
        widen(cells.names());
    }

    @Override
    public void appendRow(IntFunction<@Nullable Object> row, StringBuilder out) {
        List<String> line = cells.of(row);
        widen(line);
        block.add(line);
        if (++rowCount % BLOCK_ROWS == 0) {
            appendBlock(out);
        }
    }

    @Override
    public void end(StringBuilder out) {
        appendBlock(out);
        appendRule("└┴┘", out);
        out.append(rowCount).append(rowCount == 1 ? " row\n" : " rows\n");
    }

    private void widen(List<String> line) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, TerminalText.width(line.get(i))));
        }
    }

    private void appendBlock(StringBuilder out) {
        if (!headerPrinted) {
            appendRule("┌┬┐", out);
            appendLine(cells.names(), out);
            appendRule("├┼┤", out);
            headerPrinted = true;
        }
        block.forEach(line -> appendLine(line, out));
        block.clear();
    }

    /** The joints are the left, the inner and the right one. */
    private void appendRule(String joints, StringBuilder out) {
        for (int i = 0; i < widths.length; i++) {
            out.append(joints.charAt(i == 0 ? 0 : 1)).append("─".repeat(widths[i] + 2));
        }
        out.append(joints.charAt(2)).append('\n');
    }

    private void appendLine(List<String> line, StringBuilder out) {
        for (int i = 0; i < widths.length; i++) {
            String cell = line.get(i);
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cell)));
            boolean right = cells.alignsRight(i);
            out.append("│ ")
                    .append(right ? padding : cell)
                    .append(right ? cell : padding)
                    .append(' ');
        }
        out.append("│\n");
    }
}
