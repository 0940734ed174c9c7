package dev.tarn.shell.print;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;

/** The text of a result's names and values, for people to read: each is one line, with no control character. */
record Cells(List<Column> columns, ZoneId zone) {
    record Cell(String text, Style style) {}

    List<Cell> names() {
        return columns.stream()
                .map(column -> new Cell(TerminalText.escape(column.name()), Style.BOLD))
                .toList();
    }

    List<Cell> types() {
        return columns.stream()
                .map(column ->
                        new Cell(TerminalText.escape(column.type().toString().toLowerCase(Locale.ROOT)), Style.FAINT))
                .toList();
    }

    List<Cell> of(Batch rows, int row) {
        Cell[] cells = new Cell[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            Object value = rows.column(i).get(row);
            cells[i] = value == null
                    ? new Cell("NULL", Style.FAINT)
                    : new Cell(
                            TerminalText.escape(ValueText.format(columns.get(i).type(), value, zone)), Style.PLAIN);
        }
        return List.of(cells);
    }

    boolean alignsRight(int column) {
        return columns.get(column).type().isNumeric();
    }
}
