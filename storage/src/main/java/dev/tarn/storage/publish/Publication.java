package dev.tarn.storage.publish;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One write, which takes effect whole or not at all. Its files are staged where no reader sees them, and made durable as
 * they are completed. {@link #commit} then waits for its turn and publishes them. Closing deletes whatever was not
 * published.
 */
public final class Publication implements AutoCloseable {
    /** What a write holds open beside its data files: the lock on its staging, and a spill file or its turn's lock. */
    private static final int RESERVED_FILES = 2;

    private static final Pattern UNIQUE_NAME = Pattern.compile("part-\\d+-[0-9a-f]{16}-\\d{8}");

    private final Target target;
    private final Publisher publisher;
    private final String id = Trees.uniqueName();
    private final List<StagedFile> files = new ArrayList<>();

    Publication(Disk disk, Target target, int maxOpenFiles, Cancellation cancellation) {
        this(target, new LocalPublisher(disk, target, permits(maxOpenFiles), cancellation));
    }

    private Publication(Target target, Publisher publisher) {
        this.target = target;
        this.publisher = publisher;
    }

    /**
     * Begins a write of a single file, or of files in and below a folder.
     *
     * @param tempFolder where the files for a remote target wait until they are complete
     */
    public static Publication begin(
            FileSystem files,
            Location location,
            boolean singleFile,
            int maxOpenFiles,
            Location tempFolder,
            Cancellation cancellation) {
        Target target = new Target(files, location, singleFile);
        return files.isRemote(location)
                ? new Publication(target, new StorePublisher(target, tempFolder, permits(maxOpenFiles), cancellation))
                : new Publication(LocalDisk.INSTANCE, target, maxOpenFiles, cancellation);
    }

    /** Lets the admission refuse the write before any work is done. The commit asks it again. */
    public void check(Admission admission) {
        publisher.check(admission);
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
        StagedFile file = publisher.stage(files.size(), destination);
        files.add(file);
        return file;
    }

    /**
     * A file that a {@link Snapshot} finds exactly if this write has taken effect, until a later one replaces it. Null if
     * there is none: no file has been staged, or the target is a single file.
     */
    public synchronized @Nullable Location witness() {
        return files.isEmpty() || target.singleFile() ? null : files.get(0).destination();
    }

    /**
     * Publishes the staged files, which must be complete. If it returns, the write has taken effect and is synced. If it
     * throws, the target is as it was, unless the code is {@link ErrorCode#WRITE_NOT_SYNCED}.
     */
    public synchronized void commit(Admission admission, Warnings warnings) {
        if (!files.stream().allMatch(StagedFile::isComplete)) {
            throw new IllegalStateException("A staged file is incomplete");
        }
        publisher.commit(files, admission, warnings);
    }

    @Override
    public void close() {
        publisher.close();
    }

    /** Whether {@link #stage} made up this name, so that no other file ever has it. */
    static boolean hasUniqueName(Location file) {
        return UNIQUE_NAME.matcher(file.name()).lookingAt();
    }

    /** The warning for a failure after the commit point. An error would invite a retry that appends the rows again. */
    static String unfinished(TarnException failure) {
        return failure.getMessage()
                + ". The write is committed, so do not repeat it. The next statement that reads or writes there"
                + " will finish it; until then other engines may see only a part of it";
    }

    private static Semaphore permits(int maxOpenFiles) {
        return new Semaphore(Math.max(1, maxOpenFiles - RESERVED_FILES));
    }
}
