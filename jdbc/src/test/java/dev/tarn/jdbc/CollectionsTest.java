package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CollectionsTest {
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:tarn:");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void anArrayComesBackAsItWent() throws SQLException {
        Date day = Date.valueOf("2024-03-01");
        ResultSet rows = echo(connection.createArrayOf("date", new Object[] {day, null}));
        assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(Types.ARRAY);
        assertThat(rows.getString(1)).isEqualTo("[\"2024-03-01\",null]");
        assertThat((Object) rows.getObject(1, List.class)).isEqualTo(Arrays.asList(LocalDate.of(2024, 3, 1), null));
        Array array = rows.getArray("VALUE");
        rows.close();

        assertThat((Date[]) array.getArray()).containsExactly(day, null);
        assertThat((Date[]) array.getArray(2, 5)).containsExactly((Date) null);
        ResultSet elements = array.getResultSet();
        assertThat(elements.next()).isTrue();
        assertThat(List.of(elements.getInt(1), elements.getObject(2))).containsExactly(1, day);
    }

    @Test
    void structsAndMapsNest() throws SQLException {
        Array numbers = connection.createArrayOf("bigint", new Object[] {1, 2L});
        ResultSet rows = echo(connection.createStruct(
                "STRUCT<ids:ARRAY<BIGINT>,tags:MAP<STRING,INT>>", new Object[] {numbers, Map.of("a", 1)}));

        assertThat(rows.getString(1)).isEqualTo("{\"ids\":[1,2],\"tags\":{\"a\":1}}");
        Object[] fields = ((Struct) rows.getObject(1)).getAttributes();
        assertThat((Long[]) ((Array) fields[0]).getArray()).containsExactly(1L, 2L);
        assertThat(fields[1]).isEqualTo(Map.of("a", 1));
        assertThat(echo(rows.getObject(1)).getString(1)).isEqualTo(rows.getString(1));
    }

    @Test
    void elementsWidenAndAreNeverRounded() throws SQLException {
        assertThat(echo(List.of(1, new BigDecimal("2.5"))).getString(1)).isEqualTo("[1.0,2.5]");
        assertThat(echo(connection.createArrayOf("decimal", new Object[] {new BigDecimal("0.125")}))
                        .getString(1))
                .isEqualTo("[0.125]");
        assertThat(echo(connection.createArrayOf("int", new Object[0])).getString(1))
                .isEqualTo("[]");
        assertThatThrownBy(() -> echo(connection.createArrayOf("int", new Object[] {new BigDecimal("2.5")})))
                .hasMessageContaining("2.5 is not a value of INTEGER");
        assertThatThrownBy(() -> echo(List.of(1, "x"))).hasMessageContaining("x is not a value of INTEGER");
        assertThatThrownBy(() -> echo(List.of())).hasMessageContaining("createArrayOf");
    }

    @Test
    void streamsAndLargeObjectsAreValues() throws SQLException {
        PreparedStatement statement = connection.prepareStatement("SELECT ?, ?, ?");
        UUID id = new UUID(1, 2);
        statement.setCharacterStream(1, new StringReader("Zürich, and more"), 6);
        statement.setBinaryStream(2, new ByteArrayInputStream(new byte[] {1, 2}));
        statement.setObject(3, id);
        ResultSet rows = statement.executeQuery();
        assertThat(rows.isBeforeFirst()).isTrue();
        assertThat(rows.next()).isTrue();

        assertThat(echo(rows.getClob(1)).getString(1)).isEqualTo("Zürich");
        assertThat(echo(rows.getBlob(2)).getBytes(1)).containsExactly(1, 2);
        assertThat(rows.getObject(3, UUID.class)).isEqualTo(id);
    }

    private ResultSet echo(Object value) throws SQLException {
        PreparedStatement statement = connection.prepareStatement("SELECT ? AS value");
        statement.setObject(1, value);
        ResultSet rows = statement.executeQuery();
        assertThat(rows.next()).isTrue();
        return rows;
    }
}
