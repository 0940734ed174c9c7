package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * One write, which takes effect whole or not at all. Its files are staged under bare numbers in a hidden folder, and
 * synced as they are completed. {@link #commit} then waits for its turn and publishes them. Closing deletes whatever was
 * not published; after a crash the next writer does.
 */
public final class Publication implements AutoCloseable {
    /** What a write holds open beside its data files: the lock on its staging, and a spill file or its turn's lock. */
    private static final int RESERVED_FILES = 2;

    private static final String STAGED = "staged";

    private final Target target;
    private final Cancellation cancellation;
    private final Semaphore openFiles;
    private final Syncer syncer;
    private final Lease staging;
    private final String id = Trees.uniqueName();
    private final List<StagedFile> files = new ArrayList<>();

    Publication(Disk disk, Target target, int maxOpenFiles, Cancellation cancellation) {
        this.target = target;
        this.cancellation = cancellation;
        this.openFiles = new Semaphore(Math.max(1, maxOpenFiles - RESERVED_FILES));
        this.syncer = new Syncer(disk, openFiles);
        try {
            this.staging = newStaging(disk, target.site());
        } catch (IOException e) {
            throw IoErrors.of("write", target.location(), e);
        }
    }

    /** Begins a write of a single file, or of files in and below a folder. */
    public static Publication begin(
            FileSystem files, Location target, boolean singleFile, int maxOpenFiles, Cancellation cancellation) {
        return new Publication(LocalDisk.INSTANCE, new Target(files, target, singleFile), maxOpenFiles, cancellation);
    }

    /** Lets the admission refuse the write before any work is done. The commit asks it again. */
    public void check(Admission admission) {
        inTurn(commit -> commit.admit(admission));
    }

    /**
     * A new file in a folder of the target, under a name that no other write uses; or the target, if it is a single file.
     * Files sort by name in the order of these calls. Thread-safe.
     */
    public synchronized StagedFile stage(Location folder, String extension) {
        String number = Integer.toString(files.size());
        Location destination = target.singleFile()
                ? target.location()
                : folder.child("part-" + id + "-" + "0".repeat(Math.max(0, 8 - number.length())) + number + extension);
        StagedFile file = new StagedFile(staged().resolve(number), destination, syncer, openFiles);
        files.add(file);
        return file;
    }

    /**
     * Publishes the staged files, which must be complete. If it returns, the write has taken effect and is synced. If it
     * throws, the target is as it was, unless the code is {@link ErrorCode#WRITE_NOT_SYNCED}.
     */
    public synchronized void commit(Admission admission, Warnings warnings) {
        if (!files.stream().allMatch(StagedFile::isComplete)) {
            throw new IllegalStateException("A staged file is incomplete");
        }
        try {
            syncer.syncAll(List.of(), cancellation);
        } catch (IOException e) {
            throw IoErrors.of("write", target.location(), e);
        }
        inTurn(commit -> commit.publish(staged(), files, commit.admit(admission), warnings));
    }

    @Override
    public void close() {
        syncer.close();
        staging.close();
    }

    private Path staged() {
        return staging.folder().resolve(STAGED);
    }

    /** The site can change until the turn is had, as when another write makes the target first. */
    private void inTurn(Consumer<Commit> work) {
        try {
            while (true) {
                Site site = target.site();
                try (Turn turn = Turn.await(syncer, site.home(), cancellation)) {
                    if (site.equals(target.site())) {
                        work.accept(new Commit(target, site, turn, syncer, cancellation));
                        return;
                    }
                }
            }
        } catch (IOException e) {
            throw IoErrors.of("write", target.location(), e);
        }
    }

    private static Lease newStaging(Disk disk, Site site) throws IOException {
        Path outside = site.home().getParent();
        Lease.sweep(disk, site.home());
        if (outside != null) {
            Lease.sweep(disk, outside);
        }
        Lease staging = Lease.take(disk, site.home(), Lease.Kind.STAGING);
        try {
            disk.createFolder(staging.folder().resolve(STAGED));
        } catch (IOException e) {
            staging.close();
            throw e;
        }
        if (site.journaled() && outside != null) {
            try {
                // Beside the table no glob of it finds the files. They are no more readable there than inside.
                disk.copyPermissions(site.home(), staging.folder());
                staging.moveInto(outside);
            } catch (IOException e) {
                // The table is a mount point, or its parent is not ours, so they stay inside.
            }
        }
        return staging;
    }
}
