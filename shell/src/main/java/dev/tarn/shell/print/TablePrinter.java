package dev.tarn.shell.print;

import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A boxed table of everything. Rows are measured and printed a block at a time, so a column may widen on the way down. */
final class TablePrinter implements Printer.ByRow {
    private static final int BLOCK_ROWS = 1000;

    private final Cells cells;
    private final Box box;
    private final List<List<Cells.Cell>> block = new ArrayList<>();
    private boolean headerPrinted;
    private long rowCount;

    TablePrinter(Cells cells) {
        this.cells = cells;
        this.box = Box.around(cells);
    }

    @Override
    public void appendRow(Batch rows, int row, TextBuffer out) {
        List<Cells.Cell> line = cells.of(rows, row);
        box.widen(line);
        block.add(line);
        if (++rowCount % BLOCK_ROWS == 0) {
            appendBlock(out);
        }
    }

    @Override
    public void end(TextBuffer out) {
        appendBlock(out);
        box.foot(out);
    }

    @Override
    public Optional<String> caption() {
        return Optional.of(rowCount + (rowCount == 1 ? " row" : " rows"));
    }

    private void appendBlock(TextBuffer out) {
        if (!headerPrinted) {
            box.head(cells.names(), cells.types(), out);
            headerPrinted = true;
        }
        block.forEach(line -> box.line(line, out));
        block.clear();
    }
}
