package dev.tarn.jdbc;

import dev.tarn.engine.PreparedSql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement with parameters. A parameter has the type of the value that it is given. */
final class TarnPreparedStatement extends RefusingPreparedStatement {
    private static final Object UNSET = new Object();

    private final PreparedSql statement;
    private final @Nullable Object[] parameters;

    TarnPreparedStatement(TarnConnection connection, PreparedSql statement) {
        super(connection);
        this.statement = statement;
        parameters = new Object[statement.parameterCount()];
        clearParameters();
    }

    @Override
    Work parse(String sql) throws SQLException {
        throw Errors.outOfSequence("A prepared statement runs only the SQL that it was made with");
    }

    @Override
    public boolean execute() throws SQLException {
        return perform(begin(), bound(), Wanted.EITHER) != null;
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(begin(), bound());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(begin(), bound());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        enqueue(bound());
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        return statement.isQuery() ? new TarnResultSetMetaData(Errors.translating(statement::columns)) : null;
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        return new TarnParameterMetaData(Errors.translating(statement::parameterTypes));
    }

    @Override
    public void clearParameters() {
        Arrays.fill(parameters, UNSET);
    }

    @Override
    public void setObject(int position, @Nullable Object value) throws SQLException {
        parameters[Errors.index(position, parameters.length, "parameter")] = Conversions.toParameter(value);
    }

    @Override
    public void setObject(int position, @Nullable Object value, int type) throws SQLException {
        Object given = Conversions.toParameter(value);
        Class<?> target = JdbcTypes.valueClass(type);
        setObject(position, given == null || target == null ? given : Conversions.convert(given, target));
    }

    @Override
    public void setObject(int position, @Nullable Object value, int type, int scale) throws SQLException {
        if (value != null && (type == Types.DECIMAL || type == Types.NUMERIC)) {
            setObject(position, Conversions.convert(value, BigDecimal.class).setScale(scale, RoundingMode.HALF_UP));
        } else {
            setObject(position, value, type);
        }
    }

    @Override
    public void setObject(int position, @Nullable Object value, SQLType type) throws SQLException {
        setObject(position, value, type.getVendorTypeNumber());
    }

    @Override
    public void setNull(int position, int type) throws SQLException {
        setObject(position, null);
    }

    @Override
    public void setNull(int position, int type, String typeName) throws SQLException {
        setObject(position, null);
    }

    @Override
    public void setBoolean(int position, boolean value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setByte(int position, byte value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setShort(int position, short value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setInt(int position, int value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setLong(int position, long value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setFloat(int position, float value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setDouble(int position, double value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setBigDecimal(int position, @Nullable BigDecimal value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setString(int position, @Nullable String value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setNString(int position, @Nullable String value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setBytes(int position, byte @Nullable [] value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setDate(int position, @Nullable Date value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setTime(int position, @Nullable Time value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setTimestamp(int position, @Nullable Timestamp value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setDate(int position, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(position, value == null ? null : LegacyTimes.fromDate(value, calendar));
    }

    @Override
    public void setTime(int position, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(position, value == null ? null : LegacyTimes.fromTime(value, calendar));
    }

    @Override
    public void setTimestamp(int position, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(position, value == null ? null : LegacyTimes.fromTimestamp(value, calendar));
    }

    private Work bound() throws SQLException {
        List<@Nullable Object> values = Arrays.asList(parameters.clone());
        if (values.contains(UNSET)) {
            throw new SQLException("Parameter " + (values.indexOf(UNSET) + 1) + " has no value", "07001");
        }
        return new Work(List.of(statement), values);
    }
}
