package dev.tarn.storage.fs;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A local file or folder, whose attributes cost one system call on first use. */
final class LocalEntry implements Entry {
    private final Location location;
    private final String name;
    private final Path path;
    private volatile @Nullable Status status;

    LocalEntry(Location folder, String name, Path path) {
        this(folder.child(name), name, path, null);
    }

    private LocalEntry(Location location, String name, Path path, @Nullable Status status) {
        this.location = location;
        this.name = name;
        this.path = path;
        this.status = status;
    }

    static LocalEntry read(Location location, Path path) throws IOException {
        return new LocalEntry(location, location.name(), path, Status.read(path));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public boolean isFolder() {
        return status().folder();
    }

    @Override
    public long size() {
        Status known = status();
        if (known.special()) {
            throw new TarnException(
                    ErrorCode.IO_ERROR,
                    "Cannot read " + location + ": it is a pipe, a socket or a device; copy its data to a file");
        }
        return known.size();
    }

    @Override
    public Object identity() {
        return status().inode();
    }

    @Override
    public Object version() {
        return status();
    }

    @Override
    public String toString() {
        return location.text();
    }

    private Status status() {
        Status known = status;
        if (known == null) {
            try {
                known = Status.read(path);
            } catch (IOException e) {
                LocalFileSystem.requireAbsent(location, path, e);
                throw IoErrors.of("read", location, e);
            }
            status = known;
        }
        return known;
    }

    /** The change time is used because tools such as {@code cp -p} set the modification time back. */
    private record Status(Object inode, Object changed, long size, boolean folder, boolean special) {
        static Status read(Path path) throws IOException {
            Map<String, Object> attributes = Files.readAttributes(path, "unix:fileKey,ctime,size,isDirectory,isOther");
            return new Status(
                    requireNonNull(attributes.get("fileKey")),
                    requireNonNull(attributes.get("ctime")),
                    (Long) requireNonNull(attributes.get("size")),
                    (Boolean) requireNonNull(attributes.get("isDirectory")),
                    (Boolean) requireNonNull(attributes.get("isOther")));
        }
    }
}
