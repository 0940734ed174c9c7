package dev.tarn.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing. */
abstract class SelfWrapper implements Wrapper {

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!type.isInstance(this)) {
            throw Errors.invalid("This is no " + type.getName());
        }
        return type.cast(this);
    }
}
