package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Turn} in a store, under the same rules: a claimant gives way to claims in its home and above, and waits for
 * those below. Whoever has it finds no earlier write half done.
 */
final class StoreTurn implements AutoCloseable {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final StoreCommits commits;
    private final Store store;
    private final StoreLease lease;
    private final Cancellation cancellation;
    private final Set<Location> entered = ConcurrentHashMap.newKeySet();

    private StoreTurn(StoreCommits commits, Cancellation cancellation) {
        this.commits = commits;
        this.store = commits.store();
        this.lease = new StoreLease(commits);
        this.cancellation = cancellation;
    }

    static StoreTurn await(StoreCommits commits, Cancellation cancellation) {
        Duration pause = FIRST_PAUSE;
        StoreTurn turn;
        while ((turn = tryTake(commits, true, cancellation)) == null) {
            pause = pause(pause, cancellation);
        }
        return turn;
    }

    /** Returns a state that is not pending. It writes only if the commit is not finished soon by its own writer. */
    static String settle(StoreCommits commits, Cancellation cancellation) {
        long patience = System.nanoTime() + commits.store().lockTimeout().toNanos();
        Duration pause = FIRST_PAUSE;
        for (boolean waited = false; ; waited = true) {
            String state = commits.visibleState();
            if (!StoreCommits.isPending(state)) {
                return state;
            }
            try {
                if (waited && tryFinish(commits, cancellation)) {
                    continue;
                }
            } catch (TarnException failure) {
                boolean mayBeAlive = failure.code() == ErrorCode.ACCESS_DENIED
                        && System.nanoTime() - patience < 0
                        && commits.visibleEntries().stream().anyMatch(StoreLease::isClaim);
                if (!mayBeAlive && commits.visibleState().equals(state)) {
                    throw unfinished(commits, failure);
                }
            }
            pause = pause(pause, cancellation);
        }
    }

    StoreLease lease() {
        return lease;
    }

    /** Extends the turn to folders below its home, and to those between, before they are looked at or changed. */
    void enter(Collection<Location> folders) {
        List<Location> inner = folders.stream()
                .flatMap(folder -> StoreCommits.homesFrom(folder).stream())
                .filter(home -> !home.equals(commits.home()) && home.pathFrom(commits.home()) != null)
                .filter(home -> !entered.contains(home))
                .distinct()
                .toList();
        Requests.forEach(inner, cancellation, home -> until(() -> isQuiet(new StoreCommits(store, home))));
        entered.addAll(inner);
    }

    /** Carries out the journal that is the state, and puts a new version in its place. */
    void finish(StoreJournal journal, Cancellation stoppable) {
        journal.apply(store, stoppable);
        // If the turn has been lost, its taker does this.
        Location version = lease.draft(StoreCommits.newVersion(), stoppable);
        Requests.call(stoppable, () -> store.replace(commits.stateFile(), version));
    }

    @Override
    public void close() {
        Requests.tidy(cancellation, lease::close);
    }

    /** An unfinished commit keeps all others from its files, so finishing it need not wait for those above. */
    private static boolean tryFinish(StoreCommits commits, Cancellation cancellation) {
        try (StoreTurn turn = tryTake(commits, false, cancellation)) {
            return turn != null;
        }
    }

    private static @Nullable StoreTurn tryTake(StoreCommits commits, boolean givesWay, Cancellation cancellation) {
        StoreTurn turn = new StoreTurn(commits, cancellation);
        boolean taken = false;
        try {
            if (Requests.call(cancellation, turn.lease::take)) {
                turn.finishPending();
                taken = !givesWay || turn.isQuietAbove();
            }
            return taken ? turn : null;
        } finally {
            if (!taken) {
                turn.close();
            }
        }
    }

    private boolean isQuietAbove() {
        Set<Location> busy = ConcurrentHashMap.newKeySet();
        List<Location> homes = StoreCommits.homesFrom(commits.home());
        Requests.forEach(homes.subList(1, homes.size()), cancellation, home -> {
            if (!isQuiet(new StoreCommits(store, home))) {
                busy.add(home);
            }
        });
        return busy.isEmpty();
    }

    /** Whether another home has no writer and no unfinished commit, once what a dead writer left there is cleared. */
    private boolean isQuiet(StoreCommits other) {
        List<StoredEntry> entries = other.visibleEntries();
        if (lease.anyLive(entries)) {
            return false;
        }
        boolean abandoned =
                entries.stream().anyMatch(StoreLease::isClaim) || StoreCommits.isPending(other.stateIn(entries));
        return !abandoned || tryFinish(other, cancellation);
    }

    private void finishPending() {
        String state = Requests.call(cancellation, () -> commits.stateIn(lease.found()));
        if (StoreCommits.isPending(state)) {
            try {
                finish(StoreJournal.parse(state, commits.home()), cancellation);
            } catch (IOException e) {
                throw IoErrors.of("finish an interrupted write to", commits.home(), e);
            }
        }
    }

    private void until(BooleanSupplier condition) {
        for (Duration pause = FIRST_PAUSE; !condition.getAsBoolean(); ) {
            pause = pause(pause, cancellation);
        }
    }

    /** Returns the length of the next. */
    private static Duration pause(Duration length, Cancellation cancellation) {
        return Requests.backOff(length, LONGEST_PAUSE, cancellation);
    }

    private static TarnException unfinished(StoreCommits commits, TarnException failure) {
        return failure.code() == ErrorCode.CANCELLED
                ? failure
                : new TarnException(
                        ErrorCode.IO_ERROR,
                        failure.getMessage() + ". A write to " + commits.home()
                                + " was interrupted, and its data cannot be read until that is finished. Any query"
                                + " finishes it, if the user may write there and " + Commits.NAME
                                + " and its uploads are intact",
                        failure);
    }
}
