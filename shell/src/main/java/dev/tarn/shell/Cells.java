package dev.tarn.shell;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The text of a result's names and values, for people to read: each is one line, with no control character. */
record Cells(List<Column> columns, ZoneId zone) {
    List<String> names() {
        return Column.names(columns).stream().map(TerminalText::escape).toList();
    }

    List<String> of(IntFunction<@Nullable Object> row) {
        String[] cells = new String[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            Object value = row.apply(i);
            cells[i] = value == null
                    ? "NULL"
                    : TerminalText.escape(ValueText.format(columns.get(i).type(), value, zone));
        }
        return List.of(cells);
    }

    boolean alignsRight(int column) {
        return columns.get(column).type().isNumeric();
    }
}
