package dev.tarn.engine;

import dev.tarn.core.TarnException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A catalog and settings, and the way to run SQL against them. */
public final class Session implements AutoCloseable {
    private Session() {}

    public static Session open() {
        return open(SessionOptions.defaults());
    }

    public static Session open(SessionOptions options) {
        return new Session();
    }

    /** Runs one statement, with a value for each {@code ?}: see {@link JavaValues}. */
    public Result execute(String sql, @Nullable Object... parameters) {
        return prepare(sql).execute(parameters);
    }

    /** Runs statements up to the first error, and drops their rows. */
    public void executeScript(String script) {
        throw TarnException.notSupported("scripts");
    }

    /** Runs statements up to the first error. Each result is closed when the reader returns. */
    public void executeScript(String script, Consumer<Result> reader) {
        throw TarnException.notSupported("scripts");
    }

    /** Parses one statement. It is planned when it is first run or described. */
    public PreparedSql prepare(String sql) {
        throw TarnException.notSupported("statements");
    }

    /** Stops every running statement and open result. Any thread may call it. */
    public void cancel() {}

    public String currentDatabase() {
        return "default";
    }

    public List<String> databases() {
        return List.of();
    }

    /** The tables and views of all databases, in the order of their names. */
    public List<TableInfo> tables() {
        return List.of();
    }

    @Override
    public void close() {}
}
