package dev.tarn.storage.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tarn.projection.HiveNames;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder whose owner is provably alive: it holds a lock on a file inside, which the system drops when the
 * process ends. Names are never used twice, so a lease that was once seen dead stays dead, and anyone may delete it.
 *
 * <p>Closing any descriptor of a file drops all of a process's locks on it, so a JVM must never test one of its own
 * leases. It lists them in the system properties, which all class loaders share.
 */
final class Lease implements AutoCloseable {
    enum Kind {
        /** Holds the files of a write until they are published. */
        STAGING("-write-"),
        /** Claims a {@link Turn}. */
        TURN("-turn-");

        private final String prefix;

        Kind(String word) {
            this.prefix = HiveNames.PRIVATE_PREFIX + word;
        }
    }

    private static final String LOCK = "lock";
    private static final int ATTEMPTS = 100;

    /** A literal is one object in all class loaders. It keeps two tests of a lease from dropping each other's lock. */
    private static final Object TESTING = "dev.tarn.storage.publish.Lease";

    private final Disk disk;
    private Path folder;
    private @Nullable FileChannel lock;

    private Lease(Disk disk, Path folder) {
        this.disk = disk;
        this.folder = folder;
    }

    static Lease take(Disk disk, Path parent, Kind kind) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Lease lease = new Lease(disk, parent.resolve(kind.prefix + Trees.uniqueName()));
            boolean held = false;
            try {
                held = lease.create();
                if (held) {
                    return lease;
                }
            } finally {
                if (!held) {
                    lease.close();
                }
            }
        }
        throw new IOException("its file system does not keep locks");
    }

    /** Whether a folder holds a live lease of a kind, other than {@code own}. Dead ones are deleted on the way. */
    static boolean anyLive(Disk disk, Path parent, Kind kind, @Nullable Lease own) throws IOException {
        for (Path folder : Trees.children(parent, kind.prefix)) {
            if ((own == null || !folder.equals(own.folder)) && isLiveElseDelete(disk, folder)) {
                return true;
            }
        }
        return false;
    }

    /** Deletes what dead writers left in a folder, as far as permissions allow. */
    static void sweep(Disk disk, Path parent) {
        try {
            for (Path folder : Trees.children(parent, HiveNames.PRIVATE_PREFIX)) {
                String name = Trees.name(folder);
                if ((name.startsWith(Kind.STAGING.prefix) || name.startsWith(Kind.TURN.prefix))
                        && Files.isWritable(folder)) {
                    isLiveElseDelete(disk, folder);
                }
            }
        } catch (IOException e) {
            // What is left is read by nobody, and the next writer tries again.
        }
    }

    Path folder() {
        return folder;
    }

    void moveInto(Path parent) throws IOException {
        Path moved = parent.resolve(Trees.name(folder));
        disk.move(folder, moved);
        folder = moved;
    }

    /** Deletes the folder with all that is in it. If that fails, the lease is dead and the next writer deletes it. */
    @Override
    public void close() {
        try {
            delete(disk, folder);
        } finally {
            unlock();
            System.clearProperty(propertyOf(folder));
        }
    }

    /** False if another process took the lease for dead in the moment before it was locked. */
    private boolean create() throws IOException {
        System.setProperty(propertyOf(folder), "held");
        disk.createFolder(folder);
        Path file = folder.resolve(LOCK);
        try {
            disk.createFile(file).close();
            lock = FileChannel.open(file, WRITE);
        } catch (NoSuchFileException swept) {
            return false;
        }
        return lock.tryLock() != null && Files.exists(file);
    }

    private void unlock() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            // The descriptor is gone all the same, and the lock with it.
        }
    }

    private static boolean isLiveElseDelete(Disk disk, Path folder) throws IOException {
        if (System.getProperty(propertyOf(folder)) != null) {
            return true;
        }
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return false;
        }
        List<Path> content = Trees.children(folder, "");
        if (content.isEmpty()) {
            Trees.deleteIfEmpty(disk, folder);
            return false;
        }
        Path file = folder.resolve(LOCK);
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            delete(disk, folder);
            return false;
        }
        synchronized (TESTING) {
            try (FileChannel channel = FileChannel.open(file, READ)) {
                if (channel.tryLock(0, Long.MAX_VALUE, true) == null) {
                    return true;
                }
                delete(disk, folder);
                return false;
            } catch (NoSuchFileException released) {
                return false;
            }
        }
    }

    private static void delete(Disk disk, Path folder) {
        try {
            Trees.deleteTree(disk, folder);
        } catch (IOException e) {
            // What is left is read by nobody, and the next writer tries again.
        }
    }

    private static String propertyOf(Path folder) {
        return "tarn.lease" + Trees.name(folder);
    }
}
