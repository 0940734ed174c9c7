package dev.tarn.storage.fs;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Local and mounted folders, on java.nio. A listing reads names only. */
final class LocalFileSystem implements FileSystem {
    private static final Comparator<Entry> BY_NAME = Comparator.comparing(Entry::name);
    private static final Set<StandardOpenOption> READ = Set.of(StandardOpenOption.READ);

    private final MountTable mounts;

    LocalFileSystem(MountTable mounts) {
        this.mounts = mounts;
    }

    @Override
    public Path localPath(Location location) {
        return LocalPaths.pathOf(mounts.toLocal(location));
    }

    @Override
    public @Nullable List<Entry> list(Location folder) {
        Path path = localPath(folder);
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            for (Path child : children) {
                entries.add(new LocalEntry(folder, LocalPaths.name(child), child));
            }
        } catch (NotDirectoryException aFile) {
            return null;
        } catch (NoSuchFileException e) {
            requireAbsent(folder, path, e);
            return null;
        } catch (IOException e) {
            throw IoErrors.of("list", folder, e);
        } catch (DirectoryIteratorException e) {
            throw IoErrors.of("list", folder, requireNonNull(e.getCause()));
        }
        for (Entry mounted : mountPointsIn(folder)) {
            entries.removeIf(entry -> entry.name().equals(mounted.name()));
            entries.add(mounted);
        }
        entries.sort(BY_NAME);
        return entries;
    }

    @Override
    public List<Entry> mountPointsIn(Location folder) {
        List<Entry> entries = new ArrayList<>(0);
        for (String name : mounts.mountPointsIn(folder)) {
            entries.add(new LocalEntry(folder, name, localPath(folder.child(name))));
        }
        return entries;
    }

    @Override
    public boolean isRemote(Location location) {
        return !location.isLocal() && mounts.mounted(location) == null;
    }

    @Override
    public @Nullable Entry find(Location location) {
        Path path = localPath(location);
        try {
            return LocalEntry.read(location, path);
        } catch (IOException e) {
            requireAbsent(location, path, e);
            return null;
        }
    }

    @Override
    public InputFile open(Location file) {
        try {
            return new LocalInputFile(file, FileChannel.open(localPath(file), READ));
        } catch (IOException e) {
            throw IoErrors.of("open", file, e);
        }
    }

    /** Throws unless the failure means that nothing is there. Data behind a broken link is not absent, but lost. */
    static void requireAbsent(Location location, Path path, IOException failure) {
        if (location.text().indexOf('\uFFFD') >= 0) {
            throw new TarnException(
                    ErrorCode.IO_ERROR, "Cannot read " + location + ": its name is not UTF-8; rename it", failure);
        }
        Path nearest = path;
        while (nearest.getParent() != null && !Files.exists(nearest, LinkOption.NOFOLLOW_LINKS)) {
            nearest = nearest.getParent();
        }
        if (Files.isSymbolicLink(nearest) && !Files.exists(nearest)) {
            throw new TarnException(
                    ErrorCode.FILE_NOT_FOUND,
                    "Cannot read " + location + ": the symbolic link " + LocalPaths.name(nearest)
                            + " leads nowhere; repair or remove it",
                    failure);
        }
        if (!(failure instanceof NoSuchFileException) && !Files.isRegularFile(nearest)) {
            throw IoErrors.of("read", location, failure);
        }
    }
}
