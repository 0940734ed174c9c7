package dev.tarn.core.text;

import dev.tarn.core.type.Column;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import java.util.List;

/** One object a row. */
public final class JsonLines implements RowText {
    private final byte[][] keys;
    private final ValuePrinter[] printers;

    public JsonLines(List<Column> columns, JsonText json) {
        this.keys = json.keys(Names.distinct(Column.names(columns)));
        this.printers =
                columns.stream().map(column -> json.printer(column.type())).toArray(ValuePrinter[]::new);
    }

    @Override
    public void appendRow(Vector[] columns, int row, TextBuffer out) {
        out.append('{');
        for (int i = 0; i < keys.length; i++) {
            FlatVector values = columns[i].values();
            int slot = columns[i].slot(row);
            out.append(keys[i]);
            if (values.isNull(slot)) {
                out.append(JsonText.NULL);
            } else {
                printers[i].print(values, slot, out);
            }
        }
        out.append('}').append('\n');
    }
}
