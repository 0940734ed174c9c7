package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;

class ZonedColumnsTest {
    private static final String IN_TOKYO = "SELECT from_unixtime(0) AT TIME ZONE 'Asia/Tokyo' AS t";

    @Test
    void aResultShowsItsZoneAndATableKeepsTheInstant() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tarn:");
                Statement statement = connection.createStatement()) {
            ResultSet shown = statement.executeQuery(IN_TOKYO);
            shown.next();
            assertThat(shown.getString(1)).isEqualTo("1970-01-01 09:00:00+09:00");
            assertThat(shown.getObject(1, OffsetDateTime.class).getHour()).isEqualTo(9);
            assertThat(shown.getTimestamp(1).getTime()).isZero();

            statement.execute("CREATE TABLE kept AS " + IN_TOKYO);
            statement.execute("INSERT INTO kept " + IN_TOKYO);
            ResultSet stored = statement.executeQuery("SELECT t, count(*) FROM kept GROUP BY t");
            stored.next();
            assertThat(stored.getString(1)).isEqualTo("1970-01-01 00:00:00+00:00");
            assertThat(stored.getInt(2)).isEqualTo(2);
        }
    }
}
