package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to publish in a folder, its home, and below. Whoever has it finds no earlier write half done.
 *
 * <p>A claimant first takes a lease and then looks for others, so of two at least one sees the other. It gives way to
 * claims in its home and above. It waits for those below, which give way to it or have passed that point and will end.
 */
final class Turn implements AutoCloseable {
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    private final Disk disk;
    private final Syncer syncer;
    private final Cancellation cancellation;
    private final Path home;
    private final Lease lease;
    private final Set<Path> entered = new HashSet<>();

    private Turn(Syncer syncer, Cancellation cancellation, Path home, Lease lease) {
        this.disk = syncer.disk();
        this.syncer = syncer;
        this.cancellation = cancellation;
        this.home = home;
        this.lease = lease;
    }

    static Turn await(Syncer syncer, Path home, Cancellation cancellation) throws IOException {
        Turn turn;
        while ((turn = tryTake(syncer, home, cancellation)) == null) {
            pause(cancellation);
        }
        return turn;
    }

    /** Returns when the folder has no unfinished commit. Nothing is written unless the commit's writer has died. */
    static void settle(Syncer syncer, Path home, Cancellation cancellation) throws IOException {
        Commits commits = new Commits(home);
        while (commits.isPending()) {
            try (Turn turn = tryTake(syncer, home, cancellation)) {
                if (turn == null) {
                    pause(cancellation);
                }
            } catch (IOException e) {
                if (commits.isPending()) {
                    throw e;
                }
            }
        }
    }

    /** Extends the turn to a real folder below its home, and to those between, before they are looked at or changed. */
    synchronized void enter(Path folder) throws IOException {
        if (!folder.startsWith(home) || folder.equals(home) || entered.contains(folder)) {
            return;
        }
        enter(Trees.parent(folder));
        if (Files.isDirectory(folder)) {
            while (Lease.anyLive(disk, folder, Lease.Kind.TURN, null)) {
                pause(cancellation);
            }
            finishPending(folder);
        }
        entered.add(folder);
    }

    @Override
    public void close() {
        Trees.deleteIfEmpty(disk, new Commits(home).folder());
        lease.close();
    }

    private static @Nullable Turn tryTake(Syncer syncer, Path home, Cancellation cancellation) throws IOException {
        Disk disk = syncer.disk();
        for (Path above : Trees.ancestors(home)) {
            settle(syncer, above, cancellation);
        }
        if (isContested(disk, home, null)) {
            return null;
        }
        Lease lease = Lease.take(disk, home, Lease.Kind.TURN);
        Turn taken = null;
        try {
            if (!isContested(disk, home, lease)) {
                Turn turn = new Turn(syncer, cancellation, home, lease);
                turn.finishPending(home);
                taken = turn;
            }
            return taken;
        } finally {
            if (taken == null) {
                lease.close();
            }
        }
    }

    /** A turn that reaches below its home has made the folder of commits, so other ancestors need not be listed. */
    private static boolean isContested(Disk disk, Path home, @Nullable Lease own) throws IOException {
        for (Path above : Trees.ancestors(home)) {
            Commits commits = new Commits(above);
            if (commits.exist() && (Lease.anyLive(disk, above, Lease.Kind.TURN, null) || commits.isPending())) {
                return true;
            }
        }
        return Lease.anyLive(disk, home, Lease.Kind.TURN, own);
    }

    private void finishPending(Path folder) throws IOException {
        Commits commits = new Commits(folder);
        if (commits.isPending()) {
            commits.recover(syncer, Files.getOwner(lease.folder()));
        }
    }

    /** The length is random, so that two claimants who gave way to each other do not meet again. */
    private static void pause(Cancellation cancellation) {
        cancellation.check();
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
    }
}
