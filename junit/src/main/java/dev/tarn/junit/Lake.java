package dev.tarn.junit;

import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One test's session and folder. Relative paths start in the folder, and {@code s3://logs/a} is {@code logs/a} there. */
public final class Lake {
    private final Path folder;
    private final Session session;

    Lake(Path folder, SessionOptions options) {
        this.folder = folder;
        this.session = Session.open(options.withWorkingDirectory(folder).withStoresIn(folder));
    }

    public Session session() {
        return session;
    }

    public Path folder() {
        return folder;
    }

    /** Where a location lies on the disk, whether or not it exists. */
    public Path path(String location) {
        return session.localPath(location);
    }

    /** Writes a text file, and the folders above it. */
    public Lake write(String location, String text) {
        Path file = path(location);
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return this;
    }

    /** Runs one statement or several, and drops their rows. */
    public Lake execute(String script) {
        session.executeScript(script);
        return this;
    }

    /** Runs a statement to its end, with a value for each {@code ?}. */
    public Answer query(String sql, @Nullable Object... parameters) {
        try (Result result = session.execute(sql, parameters)) {
            List<List<@Nullable Object>> rows = result.rows();
            return new Answer(result.columns(), rows, result.scans(), result.warnings());
        }
    }
}
