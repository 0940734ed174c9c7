package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.LocalPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The temporary folder that holds a catalog's managed tables. It is made on first use. */
final class ManagedFolders {
    private @Nullable Path root;
    private int tables;

    /** Folders are numbered, not named after their tables, so that no name can reach outside the root. */
    Location next(String temporaryDirectory) {
        try {
            if (root == null) {
                root = Files.createTempDirectory(Path.of(temporaryDirectory), "tarn-tables-")
                        .toRealPath();
            }
            return LocalPaths.locationOf(Files.createDirectory(root.resolve("table-" + ++tables)));
        } catch (IOException e) {
            throw new TarnException(
                    ErrorCode.IO_ERROR,
                    "Cannot make a folder for managed tables in " + temporaryDirectory + ". Check temp_directory",
                    e);
        }
    }

    void delete(Location table) {
        if (root != null) {
            deleteTree(root.resolve(table.name()));
        }
    }

    void close() {
        if (root != null) {
            deleteTree(root);
            root = null;
        }
    }

    /** Links are deleted, not followed. */
    private static void deleteTree(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new TarnException(ErrorCode.IO_ERROR, "Cannot delete " + folder + ": " + e.getMessage(), e);
        }
    }
}
