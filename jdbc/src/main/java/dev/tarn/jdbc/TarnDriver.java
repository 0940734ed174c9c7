package dev.tarn.jdbc;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.Session;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Locale;
import java.util.Properties;
import java.util.ResourceBundle;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:tarn:}. Each connection is a session. */
public final class TarnDriver implements Driver {
    static final String VERSION =
            ResourceBundle.getBundle("dev.tarn.jdbc.driver", Locale.ROOT).getString("version");
    static final int MAJOR_VERSION = versionPart(0);
    static final int MINOR_VERSION = versionPart(1);

    static {
        try {
            DriverManager.registerDriver(new TarnDriver());
        } catch (SQLException failure) {
            throw new ExceptionInInitializerError(failure);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(ConnectionProperties.URL_PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        return Errors.translating(
                () -> new TarnConnection(url, Session.open(ConnectionProperties.parse(url, properties))));
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return ConnectionProperties.describe(properties);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Tarn does not log", ErrorCode.NOT_SUPPORTED.sqlState());
    }

    private static int versionPart(int index) {
        return Integer.parseInt(VERSION.split("[.-]", -1)[index]);
    }
}
