package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Folders;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.fs.LocalPaths;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a write does in its turn. One rename is the commit point: all that can be foreseen to fail comes before it. */
final class Commit {
    private final Target target;
    private final Site site;
    private final Turn turn;
    private final Syncer syncer;
    private final Disk disk;
    private final Cancellation cancellation;
    private final Commits commits;

    /** Folders that were made in the target, and are deleted again unless the commit point is reached. */
    private final List<Path> provisional = new ArrayList<>();

    Commit(Target target, Site site, Turn turn, Syncer syncer, Cancellation cancellation) throws IOException {
        this.target = target;
        this.site = site;
        this.turn = turn;
        this.syncer = syncer;
        this.disk = syncer.disk();
        this.cancellation = cancellation;
        this.commits = new Commits(site.home());
        if (site.journaled()) {
            if (!commits.exist()) {
                disk.createFolder(commits.folder());
            }
            commits.checkInside(commits.folder());
            turn.enter(site.target());
        }
    }

    Collection<Location> admit(Admission admission) {
        return admission.replacedFiles(new Folders() {
            @Override
            public @Nullable List<Entry> list(Location folder) {
                enter(folder);
                return target.files().list(folder);
            }

            @Override
            public @Nullable Entry find(Location location) {
                enter(location);
                return target.files().find(location);
            }
        });
    }

    void publish(Path staged, List<StagedFile> files, Collection<Location> replaced, Warnings warnings) {
        try {
            Path unit = site.unit();
            Map<Integer, Path> moves = new LinkedHashMap<>();
            List<Path> deletions = new ArrayList<>();
            if (unit == null) {
                for (StagedFile file : files) {
                    if (!Trees.exists(file.path())) {
                        throw new IOException("another program has deleted its staged files");
                    }
                    moves.put(moves.size(), target.resolve(site, file.destination()));
                }
                for (Location old : replaced) {
                    deletions.add(target.resolve(site, old));
                }
            } else {
                Path assembled = assemble(unit, staged.resolve(Integer.toString(files.size())), files);
                if (!site.journaled()) {
                    passCommitPoint(assembled, unit);
                    return;
                }
                moves.put(files.size(), unit);
            }
            if (!moves.isEmpty() || !deletions.isEmpty()) {
                publishJournaled(staged, Journal.of(site.home(), moves, deletions, cancellation), warnings);
            }
        } catch (IOException e) {
            throw IoErrors.of("write", target.location(), e);
        } finally {
            for (int i = provisional.size() - 1; i >= 0; i--) {
                Trees.deleteIfEmpty(disk, provisional.get(i));
            }
        }
    }

    private void enter(Location location) {
        cancellation.check();
        try {
            turn.enter(Trees.real(target.files().localPath(location)));
        } catch (IOException e) {
            throw IoErrors.of("write", location, e);
        }
    }

    /** Builds what is to be renamed to the unit. Only now do the files get their names, which a glob could match. */
    private Path assemble(Path unit, Path assembled, List<StagedFile> files) throws IOException {
        List<Path> unsynced = new ArrayList<>();
        if (!target.singleFile()) {
            Trees.createFolders(disk, assembled.resolve(unit.relativize(site.target())), unsynced);
        }
        List<Path> places = new ArrayList<>();
        for (StagedFile file : files) {
            cancellation.check();
            Path place = assembled.resolve(unit.relativize(target.resolve(site, file.destination())));
            Trees.createFolders(disk, Trees.parent(place), unsynced);
            places.add(place);
        }
        checkSpelling(assembled, places);
        for (int i = 0; i < files.size(); i++) {
            disk.move(files.get(i).path(), places.get(i));
        }
        if (Files.isRegularFile(unit)) {
            disk.copyPermissions(unit, assembled);
        }
        syncer.syncAll(unsynced, cancellation);
        return assembled;
    }

    private void publishJournaled(Path staged, Journal journal, Warnings warnings) throws IOException {
        for (Path folder : journal.folders()) {
            cancellation.check();
            commits.checkInside(folder);
            turn.enter(Trees.real(folder));
        }
        rehearse(staged, journal);
        checkSpelling(site.target(), journal.moves().values());
        Path file = staged.resolve(Commits.JOURNAL);
        journal.write(disk, file);
        syncer.syncAll(List.of(file, staged, site.home()), cancellation);
        passCommitPoint(staged, commits.pending());
        try {
            commits.apply(journal, syncer);
            commits.retire(syncer);
        } catch (IOException e) {
            warnings.add(Publication.unfinished(IoErrors.of("finish the write to", target.location(), e)));
        }
    }

    /** Makes the missing folders, and proves that each of the others can be renamed into, by moving an empty one there. */
    private void rehearse(Path staged, Journal journal) throws IOException {
        String name = HiveNames.PRIVATE_PREFIX + "-probe-" + Trees.uniqueName();
        Path probe = staged.resolve(name);
        disk.createFolder(probe);
        try {
            for (Path folder : journal.folders()) {
                cancellation.check();
                Trees.createFolders(disk, folder, provisional);
                try {
                    disk.move(probe, folder.resolve(name));
                } catch (AtomicMoveNotSupportedException e) {
                    throw new IOException(LocalPaths.locationOf(folder) + " is on another file system", e);
                } catch (IOException e) {
                    throw IoErrors.of("write", LocalPaths.locationOf(folder), e);
                }
                probe = folder.resolve(name);
            }
        } finally {
            disk.delete(probe);
        }
    }

    /** A file system that ignores case would put the rows of {@code p=a} into {@code p=A}, and so change their key. */
    private static void checkSpelling(Path root, Collection<Path> files) throws IOException {
        Set<Path> listed = new HashSet<>();
        for (Path file : files) {
            for (Path folder : Trees.ancestors(file)) {
                if (folder.startsWith(root) && !folder.equals(root) && !listed.contains(folder)) {
                    listed.addAll(Trees.children(Trees.parent(folder), ""));
                    if (!listed.contains(folder)) {
                        throw new IOException("its file system cannot tell " + LocalPaths.name(folder)
                                + " from another folder's name; partition by values in one case");
                    }
                }
            }
        }
    }

    private void passCommitPoint(Path from, Path to) throws IOException {
        cancellation.check();
        try {
            disk.move(from, to);
        } catch (IOException e) {
            // A network file system can report a failure for a rename that it made.
            if (!Files.notExists(from) || !Trees.exists(to)) {
                throw e;
            }
        }
        provisional.clear();
        try {
            syncer.syncAll(List.of(Trees.parent(to)));
        } catch (IOException e) {
            throw new TarnException(
                    ErrorCode.WRITE_NOT_SYNCED,
                    IoErrors.of("sync", target.location(), e).getMessage()
                            + ". The write has taken effect, but a loss of power could undo it. Check the disk, and"
                            + " look at the data before you repeat the statement",
                    e);
        }
    }
}
