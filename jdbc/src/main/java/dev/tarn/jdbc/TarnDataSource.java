package dev.tarn.jdbc;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A bean that opens connections. They share their tables only if the URL names a catalog file, as in {@code
 * jdbc:tarn:lake.db}.
 */
public final class TarnDataSource extends SelfWrapper implements DataSource {
    private final Properties properties = new Properties();
    private volatile String url = ConnectionProperties.URL_PREFIX;
    private volatile int loginTimeout;
    private volatile @Nullable PrintWriter logWriter;

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    /** A mount, the clock or a setting, as {@link TarnDriver} takes them. */
    public void setProperty(String name, String value) {
        properties.setProperty(name, value);
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = new TarnDriver().connect(url, properties);
        if (connection == null) {
            throw Errors.invalid("The URL of a TarnDataSource starts with " + ConnectionProperties.URL_PREFIX);
        }
        return connection;
    }

    /** There are no users. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    /** Kept, with no effect: there is no server to wait for. */
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    /** Kept, with no effect: Tarn does not log. */
    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return new TarnDriver().getParentLogger();
    }
}
