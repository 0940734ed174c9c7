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
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One scan of a {@link FileSet}. A name with the next key is taken for a folder until its listing fails. */
final class GlobWalk implements WalkStep {
    private static final int ASTRAY = -1;

    private final List<Glob> globs;
    private final @Nullable Model model;
    private final Walk walk;
    private final KeyFolders keys;
    private final FileWalk files;
    /** For each of the model's keys, the column that it gives, or -1. */
    private final int[] columnAt;

    private final Map<Location, Partition> partitions = new ConcurrentHashMap<>();

    /** With no model, keys mean nothing. */
    GlobWalk(List<Glob> globs, List<Column> columns, @Nullable Model model, Walk walk) {
        this.globs = globs;
        this.model = model;
        this.walk = walk;
        this.keys = new KeyFolders(columns, walk.now().getZone());
        this.files = new FileWalk(walk);
        List<String> names = model == null ? List.of() : model.keys;
        this.columnAt = new int[names.size()];
        Arrays.fill(columnAt, -1);
        for (int column = 0; column < columns.size(); column++) {
            int depth = names.size() - 1;
            while (!names.get(depth).equalsIgnoreCase(columns.get(column).name())) {
                depth--;
            }
            columnAt[depth] = column;
        }
    }

    /** A file, and the keys in its path, which every other file must have too. */
    record Model(Location file, List<String> keys) {}

    /**
     * The keys on the way to a folder.
     *
     * @param depth how many of the model's keys were passed, or {@link #ASTRAY} below any other key
     * @param folder the deepest with a key, else the glob's base
     */
    private record Trail(Branch branch, int depth, Location folder) {}

    private record Child(Entry entry, BitSet positions, boolean matchesAsFile, Trail trail) {}

    @Override
    public void run(Findings findings) {
        Constraint constraint = walk.filter().constraint();
        if (!constraint.isNone()) {
            Branch top = Branch.root(keys.columns().size(), constraint);
            globs.forEach(glob -> findings.step(later -> start(glob, top, later)));
        }
    }

    private void start(Glob glob, Branch top, Findings findings) {
        Trail trail = new Trail(top, 0, glob.base());
        for (Location folder : glob.keyFolders()) {
            trail = enter(trail, folder, null);
            if (trail == null) {
                return;
            }
        }
        if (top.prune(List.of(trail), Trail::branch, walk.filter()).isEmpty()) {
            return;
        }
        if (glob.isOneFile()) {
            report(glob, Glob.require(glob.root(), walk.folders()), trail, findings);
        } else {
            visit(glob, glob.base(), glob.start(), trail, findings);
        }
    }

    /** Returns false if there is no such folder. */
    private boolean visit(Glob glob, Location folder, BitSet positions, Trail trail, Findings findings) {
        List<Entry> entries = entriesOf(folder, glob.onlyName(positions));
        if (entries == null) {
            return false;
        }
        List<Child> children = new ArrayList<>();
        for (Entry entry : entries) {
            BitSet inside = glob.inside(positions, entry);
            boolean matchesAsFile = glob.endsAt(positions, entry);
            Trail below = inside.isEmpty() ? trail : enter(trail, entry.location(), entry);
            if (below != null && (matchesAsFile || !inside.isEmpty())) {
                children.add(new Child(entry, inside, matchesAsFile, below));
            }
        }
        FileWalk.inSteps(
                trail.branch.prune(children, child -> child.trail.branch, walk.filter()),
                findings,
                (child, found) -> visitChild(glob, child, trail, found));
        return true;
    }

    private void visitChild(Glob glob, Child child, Trail above, Findings findings) {
        Entry entry = child.entry;
        // The model has only so many keys, so a loop of them ends without being looked for.
        boolean hasNextKey = child.trail.depth > above.depth;
        if (!hasNextKey && !entry.isFolder()) {
            visitFile(glob, child, above, findings);
        } else if (!child.positions.isEmpty()) {
            findings.step(later -> {
                boolean loop = !hasNextKey && glob.isRecursive() && files.isLoop(entry, glob.base());
                if (!loop && !visit(glob, entry.location(), child.positions, child.trail, later)) {
                    visitFile(glob, child, above, later);
                }
            });
        }
    }

    private void visitFile(Glob glob, Child child, Trail trail, Findings findings) {
        if (child.matchesAsFile && !child.entry.isFolder() && child.entry.size() > 0) {
            report(glob, child.entry, trail, findings);
        }
    }

    private void report(Glob glob, Entry file, Trail trail, Findings findings) {
        if (model != null && trail.depth != model.keys.size()) {
            List<String> own =
                    glob.keysOf(file.location()).stream().map(FileSet.Key::name).toList();
            throw new TarnException(
                    ErrorCode.INVALID_PARTITION,
                    "The files are not partitioned alike: " + model.file + " has the keys " + model.keys + ", and "
                            + file.location() + " has " + own
                            + "; narrow the path, or set hive_partitioning = false");
        }
        findings.file(
                partitions.computeIfAbsent(trail.folder, folder -> {
                    if (trail.depth > 0) {
                        files.countPartition();
                    }
                    return trail.branch.partitionAt(folder);
                }),
                file);
    }

    private @Nullable List<Entry> entriesOf(Location folder, @Nullable String onlyName) {
        if (onlyName == null) {
            return walk.folders().list(folder);
        }
        Entry entry = walk.folders().find(folder.child(onlyName));
        return entry == null ? List.of() : List.of(entry);
    }

    /** Null if the constraint rules the folder out. */
    private @Nullable Trail enter(Trail above, Location folder, @Nullable Entry listed) {
        String key = HiveNames.key(folder.name());
        if (model == null || key == null) {
            return above;
        }
        int depth = above.depth;
        if (depth == ASTRAY || depth == columnAt.length || !key.equalsIgnoreCase(model.keys.get(depth))) {
            return new Trail(above.branch, ASTRAY, folder);
        }
        Branch branch = columnAt[depth] < 0 ? above.branch : keys.enter(above.branch, columnAt[depth], folder, listed);
        return branch == null ? null : new Trail(branch, depth + 1, folder);
    }
}
