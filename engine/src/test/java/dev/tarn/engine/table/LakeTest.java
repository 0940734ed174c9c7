package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import dev.tarn.engine.ShowCreate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A session over an empty folder, which the bucket {@code s3://lake} is mounted on, at noon on 2031-07-10. */
abstract class LakeTest {
    @TempDir
    Path folder;

    Session session;

    @BeforeEach
    void open() {
        session = Session.open(SessionOptions.defaults()
                .withWorkingDirectory(folder)
                .withMount("s3://lake", folder)
                .withNow(Instant.parse("2031-07-10T12:00:00Z")));
    }

    @AfterEach
    void close() {
        session.close();
    }

    void write(String path, String text) {
        try {
            Path file = folder.resolve(path);
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives each folder a file with one row, whose id is the folder's position from 1. */
    void partitions(String... folders) {
        for (int i = 0; i < folders.length; i++) {
            write(folders[i] + "/rows", (i + 1) + "\n");
        }
    }

    /** Gives each folder a file that fails any statement which reads it. */
    void traps(String... folders) {
        for (String trap : folders) {
            write(trap + "/trap.gz", "plain text");
        }
    }

    void run(String script) {
        ShowCreate.runChecking(session, script);
    }

    /** Each row as its values with spaces between them. */
    List<String> rows(String sql, Object... parameters) {
        return lines(session.execute(sql, parameters));
    }

    static List<String> lines(Result result) {
        return result.rows().stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }

    /** The ids of the rows of the table {@code t} that pass, in order and with spaces between them. */
    String ids(String condition, Object... parameters) {
        return String.join(" ", rows("SELECT id FROM t WHERE " + condition + " ORDER BY id", parameters));
    }

    List<String> columns(String sql) {
        try (Result result = session.execute(sql)) {
            return result.columns().stream().map(Column::toString).toList();
        }
    }

    String warnings(String sql) {
        try (Result result = session.execute(sql)) {
            if (result.isQuery()) {
                result.rows();
            }
            return String.join("\n", result.warnings());
        }
    }

    /** The counters of the first scan in the plan. */
    Map<String, Long> counters(String sql) {
        String plan = String.join("\n", rows("EXPLAIN ANALYZE " + sql));
        Matcher counter = Pattern.compile(
                        "(partitions|directories_listed|files_opened|row_groups_skipped|bytes_read)=(\\d+)")
                .matcher(plan);
        Map<String, Long> counters = new HashMap<>();
        while (counter.find()) {
            counters.putIfAbsent(counter.group(1), Long.valueOf(counter.group(2)));
        }
        return counters;
    }

    void assertFails(String script, String... words) {
        assertThatThrownBy(() -> session.executeScript(script, result -> {
                    if (result.isQuery()) {
                        result.rows();
                    }
                }))
                .isInstanceOf(TarnException.class)
                .hasMessageContainingAll(words);
    }
}
