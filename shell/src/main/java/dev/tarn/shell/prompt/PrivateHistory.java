package dev.tarn.shell.prompt;

import dev.tarn.engine.Session;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that only its owner can read, and that leaves out every entry with a secret. */
final class PrivateHistory extends DefaultHistory {
    /** Makes the file if it is missing. One that the user has made keeps its permissions. */
    static void prepare(Path file) throws IOException {
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileAlreadyExistsException existing) {
            if (Files.isDirectory(file) || !Files.isWritable(file)) {
                throw existing;
            }
        }
    }

    @Override
    public void add(Instant time, String entry) {
        if (!Session.holdsSecret(entry)) {
            super.add(time, entry);
        }
    }
}
