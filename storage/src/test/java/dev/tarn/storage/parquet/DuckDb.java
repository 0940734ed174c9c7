package dev.tarn.storage.parquet;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB as a peer that reads and writes files. */
final class DuckDb implements AutoCloseable {
    private final Connection connection;

    DuckDb() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("threads", "1");
        connection = DriverManager.getConnection("jdbc:duckdb:", options);
    }

    Path write(String query, Path file, String options) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
        }
        return file;
    }

    Path write(String query, Path file) throws SQLException {
        return write(query, file, "");
    }

    String text(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            return rows.next() ? rows.getString(1) : null;
        }
    }

    Table read(List<Column> columns, Path file) throws SQLException {
        String selected = columns.stream()
                .map(column -> select(quote(column), column.type(), 0))
                .collect(joining(", "));
        Table table = Table.empty(columns);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + selected + " FROM read_parquet('" + file + "')")) {
            while (rows.next()) {
                for (int column = 0; column < columns.size(); column++) {
                    table.values()
                            .get(column)
                            .add(value(
                                    rows.getObject(column + 1),
                                    columns.get(column).type()));
                }
            }
        }
        return table;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static String quote(Column column) {
        return '"' + column.name() + '"';
    }

    private static String select(String name, Type type, int depth) {
        String item = "item" + depth;
        return switch (type.kind()) {
            case BOOLEAN -> name + "::INT";
            case REAL -> name + "::DOUBLE";
            case DECIMAL -> name + "::" + type;
            case VARCHAR -> "encode(" + name + "::VARCHAR)";
            case DATE -> name + " - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> "epoch_us(" + name + ")";
            case ARRAY ->
                "list_transform(%s, lambda %s: %s)".formatted(name, item, select(item, type.itemType(0), depth + 1));
            case MAP -> select("map_entries(" + name + ")", Type.array(Type.struct(type.children())), depth);
            case STRUCT ->
                type.children().stream()
                        .map(field -> quote(field) + " := " + select(name + "." + quote(field), field.type(), depth))
                        .collect(joining(", ", "CASE WHEN " + name + " IS NOT NULL THEN struct_pack(", ") END"));
            default -> name;
        };
    }

    private static Object value(Object value, Type type) throws SQLException {
        if (value == null) {
            return null;
        }
        if (type.isNested()) {
            List<Object> items = new ArrayList<>();
            for (Object part :
                    value instanceof Struct struct ? struct.getAttributes() : (Object[]) ((Array) value).getArray()) {
                for (Object item : type.kind() == Kind.MAP ? ((Struct) part).getAttributes() : new Object[] {part}) {
                    items.add(value(item, type.itemType(items.size())));
                }
            }
            return items;
        }
        return switch (type.kind()) {
            case REAL, DOUBLE -> value;
            case DECIMAL -> Values.fromBigDecimal(type, (BigDecimal) value);
            case VARCHAR, BINARY ->
                Bytes.wrap(value instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : (byte[]) value);
            default -> ((Number) value).longValue();
        };
    }
}
