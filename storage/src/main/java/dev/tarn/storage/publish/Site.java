package dev.tarn.storage.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a target can be published, as things stand on disk. All paths are real.
 *
 * @param unit what one rename can put in place: the topmost missing entry on the way to the target, or the file that is
 *     replaced. Null for a folder that exists
 * @param home the folder whose {@link Turn} is needed
 * @param journaled whether the home's {@link Commits} record the write
 */
record Site(Path target, @Nullable Path unit, Path home, boolean journaled) {
    /** A {@code key=value} folder is a part of the table above it, whose readers look for commits only there. */
    static Site of(Path path, boolean singleFile) throws IOException {
        Path nearest = Trees.nearestExisting(path);
        if (!Files.exists(nearest)) {
            throw new IOException("a symbolic link on its path leads nowhere");
        }
        Path existing = nearest.toRealPath();
        if (!nearest.equals(path)) {
            if (!Files.isDirectory(existing)) {
                throw new IOException("a file is in the way of its folder");
            }
            Path missing = nearest.relativize(path);
            Path unit = existing.resolve(missing.getName(0));
            boolean isPartition = Trees.hasKeyName(unit) && !(singleFile && missing.getNameCount() == 1);
            return new Site(existing.resolve(missing), unit, isPartition ? tableOf(existing) : existing, isPartition);
        }
        if (singleFile) {
            if (!Files.isRegularFile(existing)) {
                throw new IOException("it is not a regular file");
            }
            Path folder = Trees.parent(existing);
            return new Site(existing, existing, tableOf(folder), Trees.hasKeyName(folder));
        }
        if (!Files.isDirectory(existing)) {
            throw new IOException("it is a file, and this write makes a folder");
        }
        return new Site(existing, null, tableOf(existing), true);
    }

    private static Path tableOf(Path folder) throws IOException {
        Path parent = folder.getParent();
        boolean climbs = parent != null
                && Trees.hasKeyName(folder)
                && Files.isWritable(parent)
                && Files.getAttribute(parent, "unix:dev").equals(Files.getAttribute(folder, "unix:dev"));
        return climbs ? tableOf(Trees.parent(folder)) : folder;
    }
}
