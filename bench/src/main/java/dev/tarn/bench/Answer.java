package dev.tarn.bench;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a query whose order is defined. */
record Answer(List<Object> values) {
    private static final double TOLERANCE = 1e-9;

    static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return of(statement.executeQuery(sql));
        }
    }

    static Answer of(ResultSet result) throws SQLException {
        try (result) {
            List<Object> values = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                for (int column = 1; column <= width; column++) {
                    values.add(result.getObject(column));
                }
            }
            return new Answer(values);
        }
    }

    /**
     * Sums of doubles may differ in their last digits, and the engines' Java classes for a type may differ. Where Tarn
     * divides decimals to a decimal, DuckDB has a DOUBLE, which must round to it.
     */
    boolean agreesWith(Answer other) {
        return values.size() == other.values.size()
                && IntStream.range(0, values.size()).allMatch(i -> agree(values.get(i), other.values.get(i)));
    }

    private static boolean agree(Object left, Object right) {
        if (left instanceof Double x && right instanceof Double y) {
            return x.equals(y) || Math.abs(x - y) <= TOLERANCE * Math.abs(x);
        }
        if (left instanceof BigDecimal x && right instanceof Double y) {
            return Math.abs(x.doubleValue() - y) <= x.ulp().doubleValue() / 2 + TOLERANCE * Math.abs(y);
        }
        return String.valueOf(left).equals(String.valueOf(right));
    }
}
