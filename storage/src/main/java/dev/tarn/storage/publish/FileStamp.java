package dev.tarn.storage.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Tells a local file from a later one of the same name.
 *
 * @param modified in nanoseconds
 * @param checksum of its two ends, or -1 if it cannot be read
 */
record FileStamp(long size, long modified, long checksum) {
    private static final int END_BYTES = 16 << 10;
    private static final long UNREADABLE = -1;

    /** Null if no file is there. A link is not followed. */
    static @Nullable FileStamp of(Path path) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (file.isDirectory()) {
                return null;
            }
            long checksum = file.isRegularFile() ? checksumOfEnds(path, file.size()) : UNREADABLE;
            return new FileStamp(file.size(), file.lastModifiedTime().to(NANOSECONDS), checksum);
        } catch (NoSuchFileException none) {
            return null;
        }
    }

    /** Whether both are of one file, or of a file and its copy if times do not count. */
    boolean matches(FileStamp other, boolean timesCount) {
        return size == other.size
                && (!timesCount || modified == other.modified)
                && (checksum == other.checksum || checksum == UNREADABLE || other.checksum == UNREADABLE);
    }

    private static long checksumOfEnds(Path path, long size) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            CRC32 checksum = new CRC32();
            checksum.update(in.readNBytes(END_BYTES));
            in.skipNBytes(size - 2L * END_BYTES);
            checksum.update(in.readNBytes(END_BYTES));
            return checksum.getValue();
        } catch (AccessDeniedException e) {
            return UNREADABLE;
        }
    }
}
