package dev.tarn.jdbc;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a result. Which table each comes from is not kept. */
final class TarnResultSetMetaData extends SelfWrapper implements ResultSetMetaData {
    private final List<Column> columns;

    TarnResultSetMetaData(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnName(int position) throws SQLException {
        return column(position).name();
    }

    @Override
    public String getColumnLabel(int position) throws SQLException {
        return getColumnName(position);
    }

    @Override
    public int getColumnType(int position) throws SQLException {
        return JdbcTypes.code(column(position).type());
    }

    @Override
    public String getColumnTypeName(int position) throws SQLException {
        return JdbcTypes.name(column(position).type());
    }

    @Override
    public String getColumnClassName(int position) throws SQLException {
        return JdbcTypes.objectClass(column(position).type()).getName();
    }

    @Override
    public int getColumnDisplaySize(int position) throws SQLException {
        return JdbcTypes.displaySize(column(position).type());
    }

    @Override
    public int getPrecision(int position) throws SQLException {
        return JdbcTypes.precision(column(position).type());
    }

    @Override
    public int getScale(int position) throws SQLException {
        return JdbcTypes.scale(column(position).type());
    }

    @Override
    public boolean isSigned(int position) throws SQLException {
        return column(position).type().isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int position) throws SQLException {
        return column(position).type().equals(Type.VARCHAR);
    }

    @Override
    public int isNullable(int position) {
        return columnNullable;
    }

    @Override
    public boolean isSearchable(int position) {
        return true;
    }

    @Override
    public boolean isAutoIncrement(int position) {
        return false;
    }

    @Override
    public boolean isCurrency(int position) {
        return false;
    }

    @Override
    public boolean isReadOnly(int position) {
        return true;
    }

    @Override
    public boolean isWritable(int position) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int position) {
        return false;
    }

    @Override
    public String getCatalogName(int position) {
        return "";
    }

    @Override
    public String getSchemaName(int position) {
        return "";
    }

    @Override
    public String getTableName(int position) {
        return "";
    }

    private Column column(int position) throws SQLException {
        return columns.get(Errors.index(position, columns.size(), "column"));
    }
}
