package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import sqlline.SqlLine;

/** The driver under the programs that people use it with. */
@Timeout(60)
class ToolsTest {
    record Visit(long id, String url, LocalDate day) {}

    @TempDir
    Path directory;

    @Test
    void springOnAPoolOfConnectionsToOneCatalog() {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName(TarnDataSource.class.getName());
        config.addDataSourceProperty("url", url());
        try (HikariDataSource pool = new HikariDataSource(config)) {
            JdbcTemplate jdbc = new JdbcTemplate(pool);
            LocalDate day = LocalDate.of(2024, 3, 1);
            jdbc.execute("CREATE TABLE visits (id BIGINT, url STRING) PARTITIONED BY (day DATE)");
            pool.getHikariPoolMXBean().softEvictConnections();

            assertThat(jdbc.batchUpdate(
                            "INSERT INTO visits VALUES (?, ?, ?)",
                            List.of(new Object[] {1, "/a", day}, new Object[] {2, null, day.plusDays(1)})))
                    .containsExactly(1, 1);
            assertThat(jdbc.query(
                            "SELECT * FROM visits WHERE day = ?", DataClassRowMapper.newInstance(Visit.class), day))
                    .containsExactly(new Visit(1, "/a", day));
            assertThat(new NamedParameterJdbcTemplate(jdbc)
                            .queryForObject(
                                    "SELECT count(*) FROM visits WHERE id IN (:ids)",
                                    Map.of("ids", List.of(2, 3)),
                                    Integer.class))
                    .isEqualTo(1);
            assertThatThrownBy(() -> jdbc.queryForList("SELECT nothing FROM visits"))
                    .isInstanceOf(BadSqlGrammarException.class);
        }
    }

    @Test
    void sqlLineRunsAScript() throws IOException {
        Path script = Files.writeString(directory.resolve("script.sql"), """
                CREATE TABLE visits (id BIGINT, url STRING COMMENT 'the path') COMMENT 'one a request';
                INSERT INTO visits VALUES (1, '/a');
                !tables
                !columns visits
                !dbinfo
                SELECT id + 41 AS answer, url FROM visits;
                """);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(output);
        sqlLine.setErrorStream(output);
        String[] arguments = {
            "-u",
            url(),
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--isolation=TRANSACTION_NONE",
            "--historyFile=" + directory.resolve("history"),
            "--run=" + script
        };

        assertThat(sqlLine.begin(arguments, new ByteArrayInputStream(new byte[0]), false))
                .isEqualTo(SqlLine.Status.OK);
        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains(
                        "'default','visits','TABLE','one a request'",
                        "'the path'",
                        "'visits','url','12','VARCHAR'",
                        "'42','/a'")
                .doesNotContain("Error");
    }

    @Test
    void everyQuestionOfDatabaseMetaDataIsAnswered() throws SQLException, ReflectiveOperationException {
        try (Connection connection = DriverManager.getConnection("jdbc:tarn:")) {
            connection.createStatement().execute("CREATE TABLE t (a ARRAY<INT>, d DECIMAL(9,2))");
            for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
                Object[] arguments = Arrays.stream(method.getParameterTypes())
                        .map(type -> java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0))
                        .toArray();
                Object answer = method.invoke(connection.getMetaData(), arguments);
                assertThat(answer).as(method.getName()).isNotNull();
                while (answer instanceof ResultSet rows && rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        Object value = rows.getObject(column);
                        assertThat(rows.wasNull()).isEqualTo(value == null);
                    }
                }
            }
        }
    }

    private String url() {
        return "jdbc:tarn:" + directory.resolve("lake.db");
    }
}
