package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A claim on a home in a store: an empty file under a name that is never used twice. Its owner shows that it is alive by
 * rewriting a second file, and whoever finds both too old, by the store's clock, deletes the claim.
 *
 * <p>That is safe even if the owner was only slow. It changes the state by writing a draft, checking that its claim still
 * stands, and having the store copy the draft. A successor deletes the claim and then the draft, so one of those fails.
 */
final class StoreLease implements AutoCloseable {
    private static final String PREFIX = "_turn-";
    private static final String BEAT = ".beat";
    private static final Duration SHORTEST_BEAT = Duration.ofSeconds(1);

    private final StoreCommits commits;
    private final Store store;
    private final Location claim;
    private volatile boolean closed;
    private volatile boolean wroteMore;
    private volatile List<StoredEntry> found = List.of();
    private int drafts;

    // The store's clock, and this machine's at a later moment.
    private volatile Instant claimed = Instant.EPOCH;
    private volatile long claimedNanos;

    StoreLease(StoreCommits commits) {
        this.commits = commits;
        this.store = commits.store();
        this.claim = commits.folder().child(PREFIX + Trees.uniqueName());
    }

    static boolean isClaim(StoredEntry entry) {
        return entry.name().startsWith(PREFIX) && !entry.name().contains(".");
    }

    /** Claims and then looks for others, so of two at least one sees the other. What the dead have left is deleted. */
    boolean take() {
        store.put(claim, new byte[0]);
        while (!closed) {
            List<StoredEntry> entries = commits.entries();
            StoredEntry own = entries.stream()
                    .filter(entry -> entry.location().equals(claim))
                    .findAny()
                    .orElse(null);
            if (own == null) {
                return false;
            }
            if (claimed.equals(Instant.EPOCH)) {
                claimedNanos = System.nanoTime();
                claimed = own.modified();
            }
            List<StoredEntry> others = entries.stream()
                    .filter(entry -> entry.name().startsWith(PREFIX) && !belongs(entry, claim))
                    .toList();
            if (others.isEmpty()) {
                found = entries;
                beatLater();
                return true;
            }
            if (anyLive(others)) {
                return false;
            }
            // Claims come first in the order of names. The next listing shows a draft that was written meanwhile.
            others.forEach(entry -> store.delete(entry.location()));
        }
        store.delete(claim);
        return false;
    }

    /** What the folder of commits held once the lease was had. */
    List<StoredEntry> found() {
        return found;
    }

    /** The store's time, or a little earlier. */
    Instant now() {
        return claimed.plusNanos(System.nanoTime() - claimedNanos);
    }

    /** Whether these entries, of any home in the store, hold a claim whose owner is alive. */
    boolean anyLive(List<StoredEntry> entries) {
        Instant oldest = now().minus(store.lockTimeout());
        return entries.stream()
                .filter(StoreLease::isClaim)
                .anyMatch(other -> entries.stream()
                        .anyMatch(entry -> belongs(entry, other.location())
                                && entry.modified().isAfter(oldest)));
    }

    /** A file that can become the state for as long as nobody else has had the turn. */
    Location draft(byte[] state, Cancellation cancellation) {
        Location draft = new Location(claim + ".draft-" + drafts++);
        wroteMore = true;
        Requests.run(cancellation, () -> store.put(draft, state));
        check(cancellation);
        return draft;
    }

    void check(Cancellation cancellation) {
        if (Requests.call(cancellation, commits::entries).stream()
                .noneMatch(entry -> entry.location().equals(claim))) {
            throw lost();
        }
    }

    TarnException lost() {
        return new TarnException(
                ErrorCode.CONCURRENT_WRITE,
                "Another writer took the turn at " + commits.home()
                        + " while this one was silent, so nothing was written; run the statement again");
    }

    @Override
    public void close() {
        closed = true;
        try {
            for (StoredEntry entry : wroteMore ? commits.entries() : List.<StoredEntry>of()) {
                if (belongs(entry, claim) && !isClaim(entry)) {
                    store.delete(entry.location());
                }
            }
        } finally {
            store.delete(claim);
        }
        store.deleteIfEmpty(commits.folder());
    }

    private void beatLater() {
        long millis = Math.max(SHORTEST_BEAT.toMillis(), store.lockTimeout().toMillis() / 3);
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Requests.POOL)
                .execute(() -> {
                    if (!closed) {
                        beatLater();
                        beat();
                    }
                });
    }

    private void beat() {
        try {
            wroteMore = true;
            store.put(new Location(claim + BEAT), new byte[0]);
        } catch (TarnException missed) {
            // If all fail, the turn may be lost, and the commit finds that out.
        }
    }

    private static boolean belongs(StoredEntry entry, Location claim) {
        return entry.location().text().startsWith(claim.text());
    }
}
