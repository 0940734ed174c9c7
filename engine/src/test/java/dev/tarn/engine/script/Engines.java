package dev.tarn.engine.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/** DuckDB, and a session of Tarn in each configuration, which must all give the same answers. */
final class Engines implements AutoCloseable {
    private static final Path SCRIPTS = Path.of("../testdata/sql");
    private static final MathContext FLOATING_DIGITS = new MathContext(11);
    private static final List<Map<String, String>> CONFIGURATIONS = List.of(
            Map.of("threads", "1"),
            Map.of("threads", "4"),
            Map.of("threads", "2", "debug_spill", "true", "debug_batch_rows", "100"),
            Map.of("threads", "3", "debug_batch_rows", "7"),
            Map.of("threads", "2", "debug_pruning", "false"));

    private final Path lake;
    private final Connection duckDb = openDuckDb();
    private final Map<Map<String, String>, Session> sessions = new LinkedHashMap<>();

    Engines(Path lake) throws SQLException {
        this.lake = lake;
        for (Map<String, String> configuration : CONFIGURATIONS) {
            SessionOptions options = SessionOptions.defaults();
            for (Map.Entry<String, String> setting : configuration.entrySet()) {
                options = options.withSetting(setting.getKey(), setting.getValue());
            }
            sessions.put(configuration, Session.open(options));
        }
    }

    /** Declares the tables of a lake that {@link #writeLake} filled. */
    void declareTables() throws SQLException, IOException {
        for (ScriptStep step : read(SCRIPTS.resolve("setup/tables.sql"))) {
            check(step);
        }
    }

    /** Runs DuckDB's statements and then Tarn's, and compares nothing. */
    void prepare(List<String> forDuckDb, List<String> forTarn) throws SQLException {
        for (String sql : forDuckDb) {
            askDuckDb(inLake(sql));
        }
        sessions.values().forEach(session -> forTarn.forEach(sql -> session.execute(inLake(sql))));
    }

    static void writeLake(Path lake) throws SQLException, IOException {
        try (Connection connection = openDuckDb();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    Files.readString(SCRIPTS.resolve("setup/lake.sql")).replace("${lake}", lake.toString()));
        }
    }

    static List<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.list(SCRIPTS)) {
            return files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .toList();
        }
    }

    static List<ScriptStep> read(Path script) throws IOException {
        return ScriptStep.parse(Files.readString(script));
    }

    void check(ScriptStep step) throws SQLException {
        String sql = inLake(step.sql());
        if (step.error() != null) {
            sessions.values()
                    .forEach(session -> assertThatThrownBy(
                                    () -> session.execute(sql).rows(), "%s", sql)
                            .isInstanceOfSatisfying(
                                    TarnException.class,
                                    failure -> assertThat(failure.code() + ": " + failure.getMessage())
                                            .as("%s", sql)
                                            .containsPattern(step.error())));
            return;
        }
        List<String> expected = step.rows() != null ? step.rows() : askDuckDb(inLake(step.duckDbSql()));
        sessions.forEach((configuration, session) -> assertThat(inOrder(askTarn(session, sql), step))
                .as("%s with %s", sql, configuration)
                .isEqualTo(inOrder(expected, step)));
    }

    @Override
    public void close() throws SQLException {
        sessions.values().forEach(Session::close);
        duckDb.close();
    }

    private String inLake(String sql) {
        return sql.replace("${lake}", lake.toString());
    }

    private static List<String> inOrder(List<String> rows, ScriptStep step) {
        return step.isOrdered() ? rows : rows.stream().sorted().toList();
    }

    private static List<String> askTarn(Session session, String sql) {
        try {
            return session.execute(sql).rows().stream().map(Engines::format).toList();
        } catch (TarnException e) {
            throw new AssertionError(sql + " failed: " + e.getMessage(), e);
        }
    }

    private List<String> askDuckDb(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement()) {
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    boolean isTimestamp = result.getMetaData().getColumnType(i) == Types.TIMESTAMP;
                    row.add(isTimestamp ? result.getObject(i, LocalDateTime.class) : result.getObject(i));
                }
                rows.add(format(row));
            }
        }
        return rows;
    }

    private static String format(List<Object> row) {
        return row.stream().map(Engines::formatValue).collect(joining(" | "));
    }

    /** Numbers are compared by value, whatever their types. */
    private static String formatValue(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            boolean floating = value instanceof Double || value instanceof Float;
            return new BigDecimal(number.toString(), floating ? FLOATING_DIGITS : MathContext.UNLIMITED)
                    .stripTrailingZeros()
                    .toPlainString();
        } else if (value instanceof byte[] bytes) {
            return "X'" + HexFormat.of().formatHex(bytes) + "'";
        }
        return value instanceof String text ? "'" + text + "'" : Objects.toString(value, "NULL");
    }

    private static Connection openDuckDb() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("threads", "1");
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", options);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET integer_division = true");
        }
        return connection;
    }
}
