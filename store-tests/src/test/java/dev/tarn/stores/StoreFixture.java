package dev.tarn.stores;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tarn.core.TarnException;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A session, and an empty place in a store that {@code @} stands for in SQL. */
@Timeout(120)
abstract class StoreFixture {
    @TempDir
    Path temp;

    Session session;

    private final List<Session> sessions = new ArrayList<>();

    abstract String root();

    abstract SessionOptions options();

    @BeforeEach
    void openSession() {
        session = open(options());
    }

    @AfterEach
    void closeSessions() {
        sessions.forEach(Session::close);
    }

    synchronized Session open(SessionOptions options) {
        Session opened = Session.open(options.withSetting("temp_directory", temp.toString()));
        sessions.add(opened);
        return opened;
    }

    String run(String sql) {
        return run(session, sql);
    }

    /** The rows of the last statement, as in {@code 1 a; 2 b}. */
    String run(Session in, String sql) {
        String[] rows = {""};
        in.executeScript(sql.replace("@", root()), result -> rows[0] = text(result));
        return rows[0];
    }

    TarnException failure(String sql) {
        return failure(session, sql);
    }

    TarnException failure(Session in, String sql) {
        return catchThrowableOfType(TarnException.class, () -> run(in, sql));
    }

    private static String text(Result result) {
        return result.isQuery()
                ? result.rows().stream()
                        .map(row -> row.stream().map(String::valueOf).collect(joining(" ")))
                        .collect(joining("; "))
                : result.summary().orElse("") + String.join("", result.warnings());
    }
}
