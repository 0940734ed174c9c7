package dev.tarn.projection.walk;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep.Findings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** Finds the data files inside the partitions of one scan, and counts the partitions. Thread-safe. */
public final class FileWalk {
    private static final int ENTRIES_PER_STEP = 64;

    private final Walk walk;
    private final AtomicLong partitions = new AtomicLong();
    private final Map<Location, Object> identities = new ConcurrentHashMap<>();

    public FileWalk(Walk walk) {
        this.walk = walk;
    }

    /** Visits a few entries at once, and many in further steps, since each may cost a system call. */
    public static <T> void inSteps(List<T> entries, Findings findings, BiConsumer<T, Findings> visitor) {
        if (entries.size() <= ENTRIES_PER_STEP) {
            for (T entry : entries) {
                visitor.accept(entry, findings);
            }
            return;
        }
        for (int start = 0; start < entries.size(); start += ENTRIES_PER_STEP) {
            List<T> some = entries.subList(start, Math.min(start + ENTRIES_PER_STEP, entries.size()));
            findings.step(later -> inSteps(some, later, visitor));
        }
    }

    /** Reports the files of a partition that lies under the root. Returns false if there is no such folder. */
    public boolean visit(Partition partition, Location root, Findings findings) {
        List<Entry> entries = walk.folders().list(partition.folder());
        if (entries == null) {
            return false;
        }
        countPartition();
        visit(entries, partition, root, findings);
        return true;
    }

    /** A mistyped location or mount would otherwise look like an empty table. */
    public void warnOfMissingRoot(Location root) {
        walk.warnings()
                .add("The location " + root + " does not exist, so the table has no rows"
                        + (root.isLocal() ? "" : "; check it, or its mount"));
    }

    public void countPartition() {
        if (partitions.incrementAndGet() > walk.maxPartitions()) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The scan selects more than " + walk.maxPartitions()
                            + " partitions; filter on the partition columns, or raise max_partitions");
        }
    }

    /** Whether a link makes the way from the root to this folder pass one folder twice. Warns if so. */
    public boolean isLoop(Entry folder, Location root) {
        if (folder.identity().equals(folder.location())) {
            // Where there are no links, a folder's identity is its place.
            return false;
        }
        identities.put(folder.location(), folder.identity());
        Map<Object, Location> passed = new HashMap<>();
        for (Location at = folder.location(); at != null; at = at.equals(root) ? null : at.parent()) {
            Location again = passed.put(identities.computeIfAbsent(at, this::identityOf), at);
            if (again != null) {
                walk.warnings().add("A symbolic link makes " + again + " lead back to " + at + "; it was not followed");
                return true;
            }
        }
        return false;
    }

    private void visit(List<Entry> entries, Partition partition, Location root, Findings findings) {
        inSteps(entries, findings, (entry, found) -> {
            if (HiveNames.isHidden(entry)) {
                return;
            }
            if (entry.isFolder()) {
                found.step(later -> visitSubfolder(entry, partition, root, later));
            } else if (entry.size() > 0) {
                found.file(partition, entry);
            }
        });
    }

    private void visitSubfolder(Entry folder, Partition partition, Location root, Findings findings) {
        List<Entry> entries = isLoop(folder, root) ? null : walk.folders().list(folder.location());
        if (entries != null) {
            visit(entries, partition, root, findings);
        }
    }

    private Object identityOf(Location folder) {
        Entry entry = walk.folders().find(folder);
        return entry == null ? folder : entry.identity();
    }
}
