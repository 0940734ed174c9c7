package dev.tarn.projection.discovered;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep;
import dev.tarn.projection.walk.Branch;
import dev.tarn.projection.walk.FileWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** One scan of a {@link DiscoveredLayout}. A name with the right key is taken for a folder until its listing fails. */
final class DiscoveryWalk implements WalkStep {
    private static final int MAX_STRAYS_NAMED = 5;

    private final Location root;
    private final List<Column> columns;
    private final Walk walk;
    private final boolean onlyFolders;
    private final KeyFolders keys;
    private final FileWalk files;
    private final AtomicInteger strays = new AtomicInteger();

    /** @param onlyFolders whether to report each partition's folder, even an empty one, in place of its files */
    DiscoveryWalk(Location root, List<Column> columns, Walk walk, boolean onlyFolders) {
        this.onlyFolders = onlyFolders;
        this.root = root;
        this.columns = columns;
        this.walk = walk;
        this.keys = new KeyFolders(columns, walk.now().getZone());
        this.files = new FileWalk(walk);
    }

    private record Child(Entry entry, Branch branch) {}

    @Override
    public void run(Findings findings) {
        Constraint constraint = walk.filter().constraint();
        if (constraint.isNone() || visit(root, Branch.root(columns.size(), constraint), 0, findings)) {
            return;
        }
        Entry file = walk.folders().find(root);
        if (file == null) {
            files.warnOfMissingRoot(root);
        } else if (!columns.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_LOCATION,
                    "The location " + root
                            + " is a file, but a partitioned table needs the folder above its partitions");
        } else if (file.size() > 0) {
            findings.file(new Partition(root, List.of()), file);
        }
    }

    /** Returns false if there is no such folder. */
    private boolean visit(Location folder, Branch branch, int level, Findings findings) {
        if (level == columns.size()) {
            return files.visit(branch.partitionAt(folder), root, findings);
        }
        List<Entry> entries = walk.folders().list(folder);
        if (entries == null) {
            return false;
        }
        List<Child> children = new ArrayList<>();
        for (Entry entry : entries) {
            if (!columns.get(level).name().equalsIgnoreCase(HiveNames.key(entry.name()))) {
                warnOfStray(entry, level);
                continue;
            }
            Branch below = keys.enter(branch, level, entry.location(), entry);
            if (below != null) {
                children.add(new Child(entry, below));
            }
        }
        for (Child child : branch.prune(children, Child::branch, walk.filter())) {
            findings.step(later -> {
                if (onlyFolders && level + 1 == columns.size() && child.entry.isFolder()) {
                    later.file(child.branch.partitionAt(child.entry.location()), child.entry);
                } else if (!visit(child.entry.location(), child.branch, level + 1, later)) {
                    warnOfStray(child.entry, level);
                }
            });
        }
        return true;
    }

    private void warnOfStray(Entry entry, int level) {
        if (HiveNames.isHidden(entry) || (!entry.isFolder() && entry.size() == 0)) {
            return;
        }
        if (strays.incrementAndGet() > MAX_STRAYS_NAMED) {
            walk.warnings()
                    .add("More files or folders under " + root + " lie outside its partitions and were not read");
            return;
        }
        walk.warnings()
                .add("The " + (entry.isFolder() ? "folder " : "file ") + entry.location()
                        + " was not read: at that level the table has only folders named "
                        + columns.get(level).name() + "=VALUE");
    }
}
