package dev.tarn.jdbc;

import dev.tarn.core.type.Type;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The types that a statement's parameters get from their places in it. */
final class TarnParameterMetaData extends SelfWrapper implements ParameterMetaData {
    private final List<Type> types;

    TarnParameterMetaData(List<Type> types) {
        this.types = types;
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public int getParameterType(int position) throws SQLException {
        return JdbcTypes.code(type(position));
    }

    @Override
    public String getParameterTypeName(int position) throws SQLException {
        return JdbcTypes.name(type(position));
    }

    @Override
    public String getParameterClassName(int position) throws SQLException {
        return JdbcTypes.objectClass(type(position)).getName();
    }

    @Override
    public int getPrecision(int position) throws SQLException {
        return JdbcTypes.precision(type(position));
    }

    @Override
    public int getScale(int position) throws SQLException {
        return JdbcTypes.scale(type(position));
    }

    @Override
    public boolean isSigned(int position) throws SQLException {
        return type(position).isNumeric();
    }

    @Override
    public int isNullable(int position) {
        return parameterNullable;
    }

    @Override
    public int getParameterMode(int position) {
        return parameterModeIn;
    }

    private Type type(int position) throws SQLException {
        return types.get(Errors.index(position, types.size(), "parameter"));
    }
}
