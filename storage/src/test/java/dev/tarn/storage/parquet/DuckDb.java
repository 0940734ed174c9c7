package dev.tarn.storage.parquet;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
        String selected = columns.stream().map(DuckDb::select).collect(joining(", "));
        Table table = Table.empty(columns);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + selected + " FROM read_parquet('" + file + "')")) {
            while (rows.next()) {
                for (int column = 0; column < columns.size(); column++) {
                    table.values()
                            .get(column)
                            .add(value(rows, column + 1, columns.get(column).type()));
                }
            }
        }
        return table;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static String select(Column column) {
        String name = '"' + column.name() + '"';
        return switch (column.type().kind()) {
            case BOOLEAN -> name + "::INT";
            case REAL -> name + "::DOUBLE";
            case DECIMAL -> name + "::" + column.type();
            case VARCHAR -> "encode(" + name + "::VARCHAR)";
            case DATE -> name + " - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> "epoch_us(" + name + ")";
            default -> name;
        };
    }

    private static Object value(ResultSet rows, int index, Type type) throws SQLException {
        if (rows.getObject(index) == null) {
            return null;
        }
        return switch (type.kind()) {
            case REAL, DOUBLE -> rows.getDouble(index);
            case DECIMAL -> Values.fromBigDecimal(type, rows.getBigDecimal(index));
            case VARCHAR, BINARY -> Bytes.wrap(rows.getBytes(index));
            default -> rows.getLong(index);
        };
    }
}
