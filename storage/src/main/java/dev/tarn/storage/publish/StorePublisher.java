package dev.tarn.storage.publish;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Folders;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.Upload;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Publishes in a remote store, by the steps of a local write but with no folder renamed. The commit point is the one
 * request that makes a journal the home's state: all that can be foreseen to fail comes before it.
 */
final class StorePublisher implements Publisher {
    private final FileSystem files;
    private final Location target;
    private final boolean singleFile;
    private final Cancellation cancellation;
    private final Store store;
    private final StoreCommits commits;
    private final StoreStaging staging;

    StorePublisher(Target target, Location tempFolder, Semaphore openFiles, Cancellation cancellation) {
        this.files = target.files();
        this.target = target.location();
        this.singleFile = target.singleFile();
        this.cancellation = cancellation;
        this.store = files.store(this.target);
        Location folder = singleFile ? requireNonNull(this.target.parent()) : this.target;
        this.commits = new StoreCommits(store, StoreCommits.homesFrom(folder).get(0));
        this.staging = new StoreStaging(commits, files.localPath(tempFolder), openFiles, cancellation);
    }

    @Override
    public StagedFile stage(int number, Location destination) {
        return staging.stage(number, inside(destination));
    }

    @Override
    public void check(Admission admission) {

        try (StoreTurn turn = StoreTurn.await(commits, cancellation)) {
            admit(admission, turn);
            // A write that could not delete would be stuck after its commit point.
            Location rehearsal = turn.lease().draft(new byte[0], cancellation);
            Requests.run(cancellation, () -> store.delete(rehearsal));
            StoreSweep.run(commits, turn, cancellation);
        }
    }

    @Override
    public void commit(List<StagedFile> staged, Admission admission, Warnings warnings) {
        List<Upload> uploads = staging.awaitUploads();
        try (StoreTurn turn = StoreTurn.await(commits, cancellation)) {
            List<Location> replaced =
                    admit(admission, turn).stream().map(this::inside).toList();
            List<StoreDeletion> deletions = singleFile ? List.of() : StoreDeletion.of(replaced, store, cancellation);
            StoreJournal journal = new StoreJournal(commits.home(), Trees.uniqueName(), uploads, deletions);
            if (uploads.isEmpty() && deletions.isEmpty()) {
                return;
            }
            turn.enter(journal.folders());
            Requests.forEach(uploads, cancellation, store::checkPublishable);
            Requests.forEach(journal.foldersThatLoseFiles(), cancellation, store::checkChangeable);
            if (singleFile && commits.home().equals(target.parent())) {
                publishAlone(uploads.get(0), turn);
            } else {
                publishJournaled(journal, turn, warnings);
            }
        }
    }

    @Override
    public void close() {
        staging.close();
    }

    private Collection<Location> admit(Admission admission, StoreTurn turn) {
        Entry there = Requests.call(cancellation, () -> store.find(target));
        if (there != null && singleFile && there.isFolder()) {
            throw IoErrors.of("write", target, new IOException("it is a folder, and this write makes a file"));
        } else if (there != null && !singleFile && !there.isFolder() && there.size() > 0) {
            throw IoErrors.of("write", target, new IOException("it is a file, and this write makes a folder"));
        }
        return admission.replacedFiles(new Folders() {
            @Override
            public @Nullable List<Entry> list(Location folder) {
                if (!singleFile) {
                    turn.enter(List.of(folder));
                }
                return files.list(folder);
            }

            @Override
            public @Nullable Entry find(Location location) {
                return files.find(location);
            }
        });
    }

    /** A file outside any partition appears in one step, and needs no journal. */
    private void publishAlone(Upload upload, StoreTurn turn) {
        turn.lease().check(cancellation);
        try {
            store.publish(upload);
            staging.handOver();
        } catch (TarnException failure) {
            throw failure.code() == ErrorCode.ACCESS_DENIED ? failure : inDoubt(failure);
        }
    }

    private void publishJournaled(StoreJournal journal, StoreTurn turn, Warnings warnings) {
        byte[] content = journal.toBytes();
        Location draft = turn.lease().draft(content, cancellation);
        cancellation.check();
        TarnException failure = null;
        try {
            if (!store.replace(commits.stateFile(), draft)) {
                failure = turn.lease().lost();
            }
        } catch (TarnException e) {
            failure = e;
        }
        if (failure != null && !wasCommitted(draft, content, turn, failure)) {
            throw failure;
        }
        staging.handOver();
        try {
            turn.finish(journal, new Cancellation());
        } catch (TarnException e) {
            warnings.add(Publication.unfinished(e));
        }
    }

    /** A request can fail after it has taken effect, or take effect later. Without its draft it no longer can. */
    private boolean wasCommitted(Location draft, byte[] journal, StoreTurn turn, TarnException failure) {
        try {
            store.delete(draft);
            if (commits.state().equals(new String(journal, US_ASCII))) {
                return true;
            }
            // Whoever took the turn may have finished the journal.
            turn.lease().check(new Cancellation());
            return false;
        } catch (TarnException unknown) {
            staging.handOver();
            throw inDoubt(
                    failure.code() == ErrorCode.CONCURRENT_WRITE
                            ? IoErrors.of("write", target, new IOException("another writer took its turn"))
                            : failure);
        }
    }

    private Location inside(Location file) {
        if (file.pathFrom(target) == null || !files.isRemote(file)) {
            throw IoErrors.of("write", target, new IOException(file + " is mounted from another folder"));
        }
        return file;
    }

    private static TarnException inDoubt(TarnException failure) {
        return new TarnException(
                ErrorCode.WRITE_NOT_SYNCED,
                failure.getMessage() + ". That was the commit itself, so the write has taken effect either whole or not"
                        + " at all. Look at the data before you repeat the statement",
                failure);
    }
}
