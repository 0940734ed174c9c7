package dev.tarn.engine.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import dev.tarn.engine.ShowCreate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A session in an empty folder. */
abstract class WriteFixture {
    @TempDir
    Path folder;

    Session session;

    @BeforeEach
    void open() {
        session = newSession();
    }

    @AfterEach
    void close() {
        session.close();
    }

    Session newSession() {
        return Session.open(SessionOptions.defaults()
                .withWorkingDirectory(folder)
                .withMount("s3://bucket", folder.resolve("bucket"))
                .withSetting("threads", "3"));
    }

    void run(String script) {
        ShowCreate.runChecking(session, script);
    }

    /** The rows as {@code [[1, a], [2, b]]}. */
    String rows(String query) {
        try (Result result = session.execute(query)) {
            return result.rows().toString();
        }
    }

    /** The statement must fail with these words, and change no file. */
    void assertRefused(String statement, String... words) {
        List<String> before = files("**");
        assertThatThrownBy(() -> run(statement), statement)
                .isInstanceOf(TarnException.class)
                .hasMessageContainingAll(words)
                .satisfies(unused -> assertThat(files("**")).isEqualTo(before));
    }

    /** The files that match, hidden or not, as relative paths. */
    List<String> files(String glob) {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .filter(folder.getFileSystem().getPathMatcher("glob:" + glob)::matches)
                    .map(Path::toString)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void put(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
    }
}
