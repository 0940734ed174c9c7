package dev.tarn.core.text;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One object a row. Values are spelled as {@link JsonText} says. */
public final class JsonLines implements RowText {
    private final List<Type> types;
    private final List<String> keys = new ArrayList<>();
    private final ZoneId zone;

    public JsonLines(List<Column> columns, ZoneId zone) {
        this.types = Column.types(columns);
        this.zone = zone;
        for (String name : Names.distinct(Column.names(columns))) {
            StringBuilder key = new StringBuilder(keys.isEmpty() ? "" : ",");
            JsonText.appendString(name, key);
            keys.add(key.append(':').toString());
        }
    }

    @Override
    public void appendRow(IntFunction<@Nullable Object> row, StringBuilder out) {
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
            JsonText.append(types.get(i), row.apply(i), zone, out.append(keys.get(i)));
        }
        out.append("}\n");
    }
}
