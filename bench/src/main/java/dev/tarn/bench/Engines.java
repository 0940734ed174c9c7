package dev.tarn.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;

/** Opens the two engines with the same number of threads. */
final class Engines {
    static final int THREADS = Runtime.getRuntime().availableProcessors();

    private Engines() {}

    static Connection tarn() throws SQLException {
        return tarn(List.of());
    }

    static Connection tarn(Path catalog) throws SQLException {
        return tarn(catalog.toString(), List.of());
    }

    /** @param settings each as {@code name=value} */
    static Connection tarn(List<String> settings) throws SQLException {
        return tarn("", settings);
    }

    private static Connection tarn(String catalog, List<String> settings) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("threads", String.valueOf(THREADS));
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            properties.setProperty(parts[0], parts.length > 1 ? parts[1] : "");
        }
        return DriverManager.getConnection("jdbc:tarn:" + catalog, properties);
    }

    static Connection duckDb() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("threads", String.valueOf(THREADS));
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", properties);
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
