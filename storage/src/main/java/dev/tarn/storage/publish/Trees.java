package dev.tarn.storage.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.tarn.projection.HiveNames;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Steps on trees of absolute paths. */
final class Trees {
    private Trees() {}

    /** A name that is never used twice, and sorts by time. */
    static String uniqueName() {
        return System.currentTimeMillis() + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }

    /** Good for comparing with ASCII only, since it depends on the locale. */
    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    static boolean hasKeyName(Path path) {
        return HiveNames.key(name(path)) != null;
    }

    /** A broken link exists. */
    static boolean exists(Path path) {
        return Files.exists(path, NOFOLLOW_LINKS);
    }

    static Path nearestExisting(Path path) {
        Path nearest = path;
        while (!exists(nearest)) {
            nearest = parent(nearest);
        }
        return nearest;
    }

    /** The path with the links resolved in as much of it as exists. */
    static Path real(Path path) throws IOException {
        Path nearest = nearestExisting(path);
        return nearest.toRealPath().resolve(nearest.relativize(path));
    }

    /** The folders above a path, from the top down. */
    static List<Path> ancestors(Path path) {
        List<Path> ancestors = new ArrayList<>();
        for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
            ancestors.add(0, folder);
        }
        return ancestors;
    }

    /** The children whose names start with the prefix; none if the folder is gone. */
    static List<Path> children(Path folder, String prefix) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> stream =
                Files.newDirectoryStream(folder, child -> name(child).startsWith(prefix))) {
            stream.forEach(children::add);
        } catch (NoSuchFileException gone) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return children;
    }

    /** Makes a folder and those above it, and adds the ones that were missing to {@code created}, from the top down. */
    static void createFolders(Disk disk, Path folder, Collection<Path> created) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolders(disk, parent(folder), created);
            disk.createFolder(folder);
            created.add(folder);
        }
    }

    /** Links are deleted, not followed. */
    static void deleteTree(Disk disk, Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : children(path, "")) {
                deleteTree(disk, child);
            }
        }
        disk.delete(path);
    }

    /** Tidies up, and says whether the folder is gone. An empty folder does no harm, so a failure is no error. */
    static boolean deleteIfEmpty(Disk disk, Path folder) {
        try {
            if (exists(folder) && !Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                return false;
            }
            disk.delete(folder);
            return true;
        } catch (IOException notEmpty) {
            return false;
        }
    }
}
