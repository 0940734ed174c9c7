package dev.tarn.storage.remote;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.InputFile;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All locations, as one run of a statement sees them. A remote file stays at the version that the run first saw: finding
 * or opening it again costs no request, and a read fails if the store no longer has that version.
 */
final class RemoteFileSystem implements FileSystem {
    private final FileSystem local;
    private final Clients clients;
    private final Cancellation cancellation;
    private final Fetcher fetcher;
    private final Map<Location, StoredEntry> seen = new ConcurrentHashMap<>();

    RemoteFileSystem(FileSystem local, Clients clients, MemoryBudget memory, Cancellation cancellation) {
        this.local = local;
        this.clients = clients;
        this.cancellation = cancellation;
        this.fetcher = new Fetcher(memory, cancellation);
    }

    @Override
    public FileSystem forRun(MemoryBudget memory, Cancellation cancellation) {
        return new RemoteFileSystem(local, clients, memory, cancellation);
    }

    @Override
    public boolean isRemote(Location location) {
        return local.isRemote(location);
    }

    @Override
    public Store store(Location location) {
        return clients.of(location, cancellation);
    }

    @Override
    public Path localPath(Location location) {
        return local.localPath(location);
    }

    @Override
    public List<Entry> mountPointsIn(Location folder) {
        return local.mountPointsIn(folder);
    }

    @Override
    public @Nullable List<Entry> list(Location folder) {
        return isRemote(folder) ? listRemote(folder, pages -> true) : local.list(folder);
    }

    @Override
    public @Nullable List<Entry> tryList(Location folder, IntPredicate wantsMore) {
        if (!isRemote(folder)) {
            return local.tryList(folder, wantsMore);
        }
        AtomicBoolean whole = new AtomicBoolean(true);
        List<Entry> entries = listRemote(folder, pages -> {
            whole.set(wantsMore.test(pages));
            return whole.get();
        });
        return whole.get() ? Objects.requireNonNullElse(entries, List.of()) : null;
    }

    private @Nullable List<Entry> listRemote(Location folder, IntPredicate wantsMore) {
        Store store = store(folder);
        List<StoredEntry> stored = Requests.call(cancellation, () -> store.list(folder, wantsMore));
        List<Entry> mounted = mountPointsIn(folder);
        if (stored == null) {
            return mounted.isEmpty() ? null : mounted;
        }
        List<Entry> entries = new ArrayList<>(mounted);
        for (StoredEntry entry : stored) {
            if (mounted.isEmpty() || isRemote(entry.location())) {
                entries.add(firstSeen(entry));
            }
        }
        entries.sort(Comparator.comparing(Entry::name));
        return entries;
    }

    @Override
    public @Nullable Entry find(Location location) {
        return isRemote(location) ? findRemote(location) : local.find(location);
    }

    @Override
    public InputFile open(Location file) {
        if (!isRemote(file)) {
            return local.open(file);
        }
        StoredEntry entry = findRemote(file);
        if (entry == null || entry.isFolder()) {
            throw IoErrors.of("open", file, new NoSuchFileException(file.text()));
        }
        return new RemoteInputFile(store(file), entry, fetcher);
    }

    @Override
    public @Nullable Prefetch prefetch(Entry file, boolean fromEnd) {
        return file instanceof StoredEntry stored
                ? fetcher.prefetch(store(stored.location()), stored, fromEnd)
                : () -> {};
    }

    private @Nullable StoredEntry findRemote(Location location) {
        StoredEntry entry = seen.get(location);
        if (entry != null) {
            return entry;
        }
        Store store = store(location);
        entry = Requests.call(cancellation, () -> store.find(location));
        return entry == null ? null : firstSeen(entry);
    }

    private StoredEntry firstSeen(StoredEntry entry) {
        return entry.isFolder() ? entry : seen.computeIfAbsent(entry.location(), unused -> entry);
    }
}
