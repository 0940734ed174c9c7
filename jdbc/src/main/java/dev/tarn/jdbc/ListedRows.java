package dev.tarn.jdbc;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows that the driver makes itself. A row may stop short of the last columns, which are then NULL. */
final class ListedRows implements Rows {
    private final List<Column> columns;
    private final Iterator<List<@Nullable Object>> remaining;
    private List<@Nullable Object> row = List.of();

    private ListedRows(List<Column> columns, List<List<@Nullable Object>> rows) {
        this.columns = columns;
        remaining = rows.iterator();
    }

    /** The heading is the columns' names, apart by spaces. A column is VARCHAR unless {@code :KIND} follows its name. */
    static ResultSet resultSet(String heading, List<List<@Nullable Object>> rows) {
        List<Column> columns = Arrays.stream(heading.strip().split("\\s+"))
                .map(column -> column.split(":"))
                .map(parts ->
                        new Column(parts[0], parts.length > 1 ? Type.plain(Kind.valueOf(parts[1])) : Type.VARCHAR))
                .toList();
        return resultSet(columns, rows);
    }

    static ResultSet resultSet(List<Column> columns, List<List<@Nullable Object>> rows) {
        return new TarnResultSet(new ListedRows(columns, rows), null, 0);
    }

    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public boolean isEmpty() {
        return !remaining.hasNext();
    }

    @Override
    public boolean advance() {
        if (!remaining.hasNext()) {
            return false;
        }
        row = remaining.next();
        return true;
    }

    @Override
    public boolean isNull(int column) {
        return column >= row.size() || row.get(column) == null;
    }

    @Override
    public Object value(int column) {
        return Objects.requireNonNull(row.get(column));
    }
}
