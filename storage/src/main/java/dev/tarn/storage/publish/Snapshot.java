package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Folders;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.fs.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One statement's view of the folders that it reads, which is either all before or all after each write. It takes no
 * lock and writes nothing, except to finish the commit of a writer that died: it notes the version of each folder on
 * first sight, and {@link #verify} fails if one has changed. Thread-safe.
 *
 * <p>A scan calls {@link #take} for each root, walks through this object, and calls {@link #verify} when it has read its
 * last row. Folders named {@code key=value}, and their files, cost nothing, since their commits are recorded above them.
 */
public final class Snapshot implements Folders {
    private static final int RECOVERY_FILES = 32;

    private final FileSystem files;
    private final Cancellation cancellation;
    private final Map<Path, List<String>> versions;

    /** What stood at each root, and at the folders below it that were passed through. A new target changes that. */
    private final Map<Location, Optional<Object>> identities;

    private final Queue<Entry> looseFiles;
    private final SeenNames names;
    private final StoreVersions stores;

    public Snapshot(FileSystem files, Cancellation cancellation) {
        this.files = files;
        this.cancellation = cancellation;
        this.versions = new ConcurrentHashMap<>();
        this.identities = new ConcurrentHashMap<>();
        this.looseFiles = new ConcurrentLinkedQueue<>();
        this.names = new SeenNames();
        this.stores = new StoreVersions(files, cancellation);
    }

    private Snapshot(Snapshot shared, FileSystem files) {
        this.files = files;
        this.cancellation = shared.cancellation;
        this.versions = shared.versions;
        this.identities = shared.identities;
        this.looseFiles = shared.looseFiles;
        this.names = shared.names;
        this.stores = shared.stores;
    }

    /** The same snapshot, reached through another view of the same files, such as one that counts a scan's calls. */
    public Snapshot through(FileSystem view) {
        return new Snapshot(this, view);
    }

    /** To be called before anything is read, by a statement that may come to {@link #verifyBeforeReplacing}. */
    public void rememberNames() {
        names.begin();
    }

    /** Begins to watch a file or a folder, which need not exist, and the folders above it. */
    public void take(Location root) {
        if (files.isRemote(root)) {
            stores.take(root);
        } else if (!identities.containsKey(root)) {
            for (Path above : Trees.ancestors(realPath(files.localPath(root)))) {
                watchCommits(above);
            }
            passThrough(root);
        }
    }

    @Override
    public @Nullable List<Entry> list(Location folder) {
        List<Entry> entries = files.isRemote(folder) ? stores.list(folder, files) : listWatched(folder);
        names.add(folder, entries);
        return entries;
    }

    @Override
    public @Nullable List<Entry> tryList(Location folder, IntPredicate wantsMore) {
        if (!files.isRemote(folder)) {
            return Folders.super.tryList(folder, wantsMore);
        }
        List<Entry> entries = stores.tryList(folder, files, wantsMore);
        if (entries != null) {
            names.add(folder, entries);
        }
        return entries;
    }

    private @Nullable List<Entry> listWatched(Location folder) {
        approach(folder);
        if (!hasKeyName(folder)) {
            watchCommits(files.localPath(folder));
            return files.list(folder);
        }
        // A partition records its own commits only if it is a link or a mount point.
        List<Entry> entries = files.list(folder);
        if (entries != null && entries.stream().anyMatch(entry -> entry.name().equals(Commits.NAME))) {
            watchCommits(files.localPath(folder));
            return files.list(folder);
        }
        return entries;
    }

    @Override
    public @Nullable Entry find(Location location) {
        if (files.isRemote(location)) {
            stores.take(location.parent());
        } else {
            approach(location);
        }
        Entry entry = files.find(location);
        if (entry == null) {
            names.add(location, null);
        }
        return entry;
    }

    /** Notes a file before it is read, since a write to a single file replaces it and leaves no other trace. */
    public void watch(Entry file) {
        Location folder = file.location().parent();
        if (folder != null && hasKeyName(folder)) {
            return;
        }
        if (files.isRemote(file.location())) {
            stores.watch(file);
        } else {
            file.version();
            looseFiles.add(file);
        }
    }

    /** Fails if a write was committed to anything that the statement has looked at, since it first did. */
    public void verify() {
        stores.verify();
        versions.forEach((home, seen) -> {
            if (!state(home).equals(seen)) {
                throw changed(LocalPaths.locationOf(home));
            }
        });
        identities.forEach((location, seen) -> {
            if (!identity(location).equals(seen)) {
                throw changed(location);
            }
        });
        for (Entry seen : looseFiles) {
            Entry now = files.find(seen.location());
            if (now != null && !now.version().equals(seen.version()) && !hasOnlyGrown(seen, now)) {
                throw changed(seen.location());
            }
        }
    }

    /**
     * Also fails if one of these files has appeared where the statement had already looked. A new file or folder, of
     * Tarn's or of another program, changes no version, and replacing it would lose rows that were never read.
     */
    public void verifyBeforeReplacing(Collection<Location> replaced) {
        stores.beforeReplacing(replaced);
        verify();
        for (Location file : replaced) {
            if (names.exclude(file) && files.find(file) != null) {
                throw changed(file);
            }
        }
    }

    /** Watches the folders between a root and a location. */
    private void approach(Location location) {
        if (identities.containsKey(location)) {
            return;
        }
        Deque<Location> between = new ArrayDeque<>();
        Location above = location.parent();
        for (; above != null && !identities.containsKey(above); above = above.parent()) {
            if (!hasKeyName(above)) {
                between.push(above);
            }
        }
        if (above == null) {
            take(location);
        } else {
            between.forEach(this::passThrough);
        }
    }

    private void passThrough(Location folder) {
        watchCommits(files.localPath(folder));
        identities.putIfAbsent(folder, identity(folder));
    }

    private void watchCommits(Path home) {
        while (!versions.containsKey(home)) {
            List<String> state = state(home);
            if (state.contains(Commits.PENDING) && new Commits(home).isPending()) {
                settle(home);
            } else if (!state.contains(Commits.PENDING) || state.equals(state(home))) {
                versions.putIfAbsent(home, state);
            }
        }
    }

    private void settle(Path home) {
        try (Syncer syncer = new Syncer(LocalDisk.INSTANCE, new Semaphore(RECOVERY_FILES))) {
            Turn.settle(syncer, home.toRealPath(), cancellation);
        } catch (IOException e) {
            throw new TarnException(
                    ErrorCode.IO_ERROR,
                    IoErrors.of("finish an interrupted write to", LocalPaths.locationOf(home), e)
                                    .getMessage()
                            + ". Its data cannot be read until then. Any query finishes it, if the user may write there"
                            + " and " + Commits.NAME + " is intact",
                    e);
        }
    }

    private Optional<Object> identity(Location location) {
        try {
            return Optional.ofNullable(Files.readAttributes(files.localPath(location), BasicFileAttributes.class)
                    .fileKey());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private static List<String> state(Path home) {
        try {
            return new Commits(home).state();
        } catch (IOException e) {
            throw IoErrors.of("read", LocalPaths.locationOf(home), e);
        }
    }

    /** A path that cannot be resolved cannot be read either, and the scan has the better words for that. */
    private static Path realPath(Path path) {
        try {
            return Trees.real(path);
        } catch (IOException e) {
            return path;
        }
    }

    /** A log that is being appended to is read up to the length that it had. */
    private static boolean hasOnlyGrown(Entry seen, Entry now) {
        return now.identity().equals(seen.identity()) && now.size() > seen.size();
    }

    private static boolean hasKeyName(Location location) {
        return HiveNames.key(location.name()) != null;
    }

    static TarnException changed(Location location) {
        return new TarnException(
                ErrorCode.CONCURRENT_WRITE,
                "Another write changed " + location + " while this statement was reading it; run the statement again");
    }
}
