package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.StoredEntry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The remote part of a {@link Snapshot}: the state of each home that a statement has passed, read with one request and no
 * listing. A file is read in the version that was listed, or not at all. Thread-safe.
 */
final class StoreVersions {
    /** A listing this short has come in one reply. */
    private static final int ONE_REPLY = 100;

    private final FileSystem files;
    private final Cancellation cancellation;
    private final Map<Location, String> states = new ConcurrentHashMap<>();
    /** Folders that showed all of their files, and no commits, in one reply. Only a second look can disagree with that. */
    private final Set<Location> glimpsed = ConcurrentHashMap.newKeySet();

    private final Map<Location, Entry> looseFiles = new ConcurrentHashMap<>();

    StoreVersions(FileSystem files, Cancellation cancellation) {
        this.files = files;
        this.cancellation = cancellation;
    }

    /** Begins to watch a location and the folders above it. */
    void take(@Nullable Location location) {
        if (location == null) {
            return;
        }
        List<Location> unseen = StoreCommits.homesFrom(location).stream()
                .filter(home -> !states.containsKey(home))
                .toList();
        if (!unseen.isEmpty()) {
            // The client is made once, and not by each request.
            files.store(location);
            Requests.forEach(unseen, cancellation, home -> note(home, StoreTurn.settle(commitsOf(home), cancellation)));
        }
    }

    @Nullable
    List<Entry> list(Location folder, FileSystem view) {
        return list(folder, () -> view.list(folder), false);
    }

    @Nullable
    List<Entry> tryList(Location folder, FileSystem view, IntPredicate wantsMore) {
        return list(folder, () -> view.tryList(folder, wantsMore), true);
    }

    /** The listing itself shows whether a folder has commits of its own. */
    private @Nullable List<Entry> list(Location folder, Supplier<@Nullable List<Entry>> listing, boolean mayGiveUp) {
        take(folder.parent());
        boolean watched = states.containsKey(folder) || !StoreCommits.canBeHome(folder);
        List<Entry> entries = listing.get();
        if (watched || (mayGiveUp && entries == null)) {
            return entries;
        }
        List<Entry> found = entries == null ? List.of() : entries;
        if (found.stream().anyMatch(entry -> entry.name().equals(Commits.NAME))) {
            take(folder);
            return listing.get();
        }
        if (found.size() > ONE_REPLY || found.stream().anyMatch(Entry::isFolder)) {
            note(folder, StoreCommits.NONE);
        } else {
            glimpsed.add(folder);
        }
        return entries;
    }

    void verify() {
        if (states.isEmpty()) {
            return;
        }
        Requests.forEach(List.copyOf(states.keySet()), cancellation, home -> {
            if (!commitsOf(home).visibleState().equals(states.get(home))) {
                throw Snapshot.changed(home);
            }
        });
    }

    /** Notes a file that a write could replace without a commit. */
    void watch(Entry file) {
        looseFiles.putIfAbsent(file.location(), file);
    }

    /** Fails if one of these files has been replaced since it was read, and makes {@link #verify} ask every folder. */
    void beforeReplacing(Collection<Location> replaced) {
        if (states.isEmpty()) {
            return;
        }
        List<Entry> read =
                replaced.stream().map(looseFiles::get).filter(Objects::nonNull).toList();
        Requests.forEach(read, cancellation, seen -> {
            StoredEntry now = files.store(seen.location()).find(seen.location());
            if (now != null && !now.version().equals(seen.version())) {
                throw Snapshot.changed(seen.location());
            }
        });
        glimpsed.forEach(folder -> states.putIfAbsent(folder, StoreCommits.NONE));
    }

    private void note(Location home, String state) {
        String first = states.putIfAbsent(home, state);
        if ((first != null && !first.equals(state)) || (glimpsed.contains(home) && !state.equals(StoreCommits.NONE))) {
            throw Snapshot.changed(home);
        }
    }

    private StoreCommits commitsOf(Location home) {
        return new StoreCommits(files.store(home), home);
    }
}
