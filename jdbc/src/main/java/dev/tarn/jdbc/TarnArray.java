package dev.tarn.jdbc;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.JavaValues;
import dev.tarn.parser.Parser;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array on the heap, which outlives its result set.
 *
 * @param elements as {@link JavaValues}
 */
record TarnArray(Type elementType, List<?> elements) implements Array {
    /** A DECIMAL with no digits given takes those that the elements need. */
    static TarnArray of(String typeName, @Nullable Object[] elements) throws SQLException {
        List<@Nullable Object> values = JdbcValues.toParameters(Arrays.asList(elements));
        Type named = Errors.translating(() -> Parser.parseType(typeName));
        if (named.kind() != Kind.DECIMAL || typeName.contains("(")) {
            return new TarnArray(named, values);
        }
        int scale = 0;
        for (Object value : values) {
            scale = Math.max(scale, value instanceof BigDecimal number ? number.scale() : 0);
        }
        return new TarnArray(Type.decimal(Type.MAX_PRECISION, Math.min(scale, Type.MAX_PRECISION)), values);
    }

    @Override
    public String getBaseTypeName() {
        return JdbcTypes.name(elementType);
    }

    @Override
    public int getBaseType() {
        return JdbcTypes.code(elementType);
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, elements.size());
    }

    /** An array of the class that {@code getObject} gives for an element, such as {@code String[]}. */
    @Override
    public Object getArray(long position, int count) throws SQLException {
        List<?> slice = slice(position, count);
        @Nullable
        Object[] array =
                (Object[]) java.lang.reflect.Array.newInstance(JdbcTypes.objectClass(elementType), slice.size());
        for (int i = 0; i < array.length; i++) {
            array[i] = JdbcValues.orNull(elementType, slice.get(i));
        }
        return array;
    }

    @Override
    public Object getArray(@Nullable Map<String, Class<?>> types) throws SQLException {
        return getArray(1, elements.size(), types);
    }

    @Override
    public Object getArray(long position, int count, @Nullable Map<String, Class<?>> types) throws SQLException {
        JdbcValues.checkNoTypeMap(types);
        return getArray(position, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(long position, int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Object element : slice(position, count)) {
            rows.add(ListedRows.row((int) position + rows.size(), element));
        }
        return ListedRows.resultSet(List.of(new Column("INDEX", Type.INTEGER), new Column("VALUE", elementType)), rows);
    }

    @Override
    public ResultSet getResultSet(@Nullable Map<String, Class<?>> types) throws SQLException {
        return getResultSet(1, elements.size(), types);
    }

    @Override
    public ResultSet getResultSet(long position, int count, @Nullable Map<String, Class<?>> types) throws SQLException {
        JdbcValues.checkNoTypeMap(types);
        return getResultSet(position, count);
    }

    @Override
    public void free() {}

    @Override
    public String toString() {
        return elements.toString();
    }

    private List<?> slice(long position, int count) throws SQLException {
        if (position < 1 || position > elements.size() + 1L || count < 0) {
            throw Errors.invalid("An array of " + elements.size() + " elements has no " + count + " from " + position);
        }
        return elements.subList((int) position - 1, (int) Math.min(position - 1 + count, elements.size()));
    }
}
