package dev.tarn.storage.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tarn.projection.HiveNames;
import dev.tarn.storage.fs.LocalPaths;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The hidden folder in which a home records the writes that take more than one rename. A write is committed by renaming
 * its staged files and its {@link Journal} to {@code pending}. When the journal has been carried out, which can be begun
 * again at any point, the emptied folder gets a new name, and that name is the home's version. So at rest there is no
 * file here for another engine's glob to find.
 */
record Commits(Path home) {
    static final String NAME = HiveNames.PRIVATE_PREFIX + "-commits";
    static final String JOURNAL = "journal";
    static final String PENDING = "pending";

    private static final String VERSION_PREFIX = "version-";
    private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
    private static final int STICKY = 0b1_000_000_000;

    Path folder() {
        return home.resolve(NAME);
    }

    Path pending() {
        return folder().resolve(PENDING);
    }

    boolean exist() {
        return Files.isDirectory(folder());
    }

    boolean isPending() {
        return Files.isDirectory(pending());
    }

    /** Differs before, during and after each commit. It holds {@link #PENDING} during one. */
    List<String> state() throws IOException {
        try {
            return exist()
                    ? Trees.children(folder(), "").stream()
                            .map(Trees::name)
                            .sorted()
                            .toList()
                    : List.of();
        } catch (AccessDeniedException e) {
            // The files of whoever wrote there are as private, so a scan that meets one fails.
            return List.of();
        }
    }

    /** Finishes the commit of a writer that died. The journal is input, and is trusted no more than any other. */
    void recover(Syncer syncer, UserPrincipal self) throws IOException {
        if (!pending().toRealPath().equals(pending())) {
            throw new IOException(NAME + " holds a symbolic link");
        }
        Path file = pending().resolve(JOURNAL);
        if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            Journal journal = Journal.read(file, home);
            UserPrincipal author = Files.getOwner(file);
            for (Path changed : journal.folders()) {
                checkInside(changed);
                if (!author.equals(self) && !couldChange(author, Trees.nearestExisting(changed))) {
                    throw new IOException("its journal belongs to " + author + ", who may not change "
                            + LocalPaths.locationOf(changed));
                }
            }
            checkComplete(journal);
            syncer.syncAll(List.of(folder()));
            apply(journal, syncer);
        } else if (!Trees.children(pending(), "").isEmpty()) {
            throw new IOException("its journal is missing");
        }
        retire(syncer);
    }

    /** Refuses a folder that a symbolic link puts outside the home. */
    void checkInside(Path changed) throws IOException {
        if (!Trees.real(changed).startsWith(home)) {
            throw new IOException("a symbolic link leads from " + LocalPaths.locationOf(changed) + " out of "
                    + LocalPaths.locationOf(home));
        }
    }

    /**
     * No old file is deleted until every new one is in place. This can be long after the commit, so a file that another
     * program has written since is neither deleted nor replaced.
     */
    void apply(Journal journal, Syncer syncer) throws IOException {
        Disk disk = syncer.disk();
        for (Map.Entry<Integer, Path> move : journal.moves().entrySet()) {
            Path staged = staged(move.getKey());
            boolean moved = Files.notExists(staged) && Trees.exists(move.getValue());
            if (!moved) {
                if (journal.findsNewerFile(move.getValue()) && Files.mismatch(staged, move.getValue()) >= 0) {
                    throw new IOException("another program has since written " + LocalPaths.locationOf(move.getValue())
                            + ", which it would replace; move that file away");
                }
                Trees.createFolders(disk, Trees.parent(move.getValue()), new HashSet<>());
                disk.move(staged, move.getValue());
            }
        }
        for (Path old : journal.deletions()) {
            if (!journal.findsNewerFile(old)) {
                disk.delete(old);
            }
        }
        Set<Path> changed = new HashSet<>(Set.of(home));
        for (Path folder : journal.folders()) {
            for (Path above = Trees.nearestExisting(folder); changed.add(above); ) {
                above = Trees.parent(above);
            }
        }
        syncer.syncAll(changed);
        for (Path old : journal.deletions()) {
            Path folder = Trees.parent(old);
            while (!folder.equals(home) && Trees.deleteIfEmpty(disk, folder)) {
                folder = Trees.parent(folder);
            }
        }
    }

    /** The journal's deletion is synced, or it could come back after a loss of power and undo a later write. */
    void retire(Syncer syncer) throws IOException {
        Disk disk = syncer.disk();
        disk.delete(pending().resolve(JOURNAL));
        syncer.syncAll(List.of(pending()));
        for (Path version : Trees.children(folder(), VERSION_PREFIX)) {
            Trees.deleteTree(disk, version);
        }
        disk.move(pending(), folder().resolve(VERSION_PREFIX + Trees.uniqueName()));
    }

    private void checkComplete(Journal journal) throws IOException {
        for (Map.Entry<Integer, Path> move : journal.moves().entrySet()) {
            if (Files.isSymbolicLink(staged(move.getKey()))) {
                throw new IOException(NAME + " holds a symbolic link");
            }
            if (!Trees.exists(staged(move.getKey())) && !Trees.exists(move.getValue())) {
                throw new IOException("its new file " + LocalPaths.locationOf(move.getValue()) + " is missing");
            }
        }
    }

    private Path staged(int number) {
        return pending().resolve(Integer.toString(number));
    }

    /** Keeps a journal that was planted in a shared folder from using the rights of whoever comes to read. */
    private static boolean couldChange(UserPrincipal user, Path folder) throws IOException {
        int mode = (Integer) Files.getAttribute(folder, "unix:mode");
        return user.equals(Files.getOwner(folder)) || ((mode & WRITABLE_BY_OTHERS) != 0 && (mode & STICKY) == 0);
    }
}
