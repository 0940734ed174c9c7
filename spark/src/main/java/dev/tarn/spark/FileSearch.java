package dev.tarn.spark;

import dev.tarn.core.Cancellation;
import dev.tarn.core.Warnings;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Walk;
import dev.tarn.projection.walk.SerialWalk;
import dev.tarn.projection.walk.SerialWalk.Found;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.publish.Snapshot;
import dev.tarn.storage.store.Requests;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The files that survive a scan's filters, as they stood between two of Tarn's writes. It lists only when asked. */
final class FileSearch {
    private final Lake lake;
    private final PartitionSource partitions;
    private final KeyFilter filter;
    private final ZonedDateTime now;
    private final FileSystem files;
    private final Cancellation cancellation = new Cancellation();
    private final Snapshot snapshot;
    private final Warnings warnings = new Warnings();
    private final List<Found> found = new ArrayList<>();
    private @Nullable SerialWalk walk;

    FileSearch(Lake lake, PartitionSource partitions, KeyFilter filter, ZonedDateTime now) {
        this.lake = lake;
        this.partitions = partitions;
        this.filter = filter;
        this.now = now;
        this.files = lake.files();
        this.snapshot = new Snapshot(files, cancellation);
    }

    FileSystem files() {
        return files;
    }

    /** Empty if there are more files than that. */
    OptionalLong bytesIfAtMost(int fileCount) {
        findMoreThan(fileCount);
        return found.size() > fileCount
                ? OptionalLong.empty()
                : OptionalLong.of(
                        found.stream().mapToLong(each -> each.file().size()).sum());
    }

    /** Describes each file, and then fails if a write was committed meanwhile. */
    <T> List<T> describeAll(Function<Found, T> describer) {
        try {
            findMoreThan(Integer.MAX_VALUE);
            return found.stream().map(describer).toList();
        } finally {
            // Such a write also explains a file that has vanished.
            snapshot.verify();
            warnings.messages().forEach(LoggerFactory.getLogger(TarnCatalog.class)::warn);
        }
    }

    private void findMoreThan(int fileCount) {
        if (walk == null) {
            walk = start();
        }
        while (found.size() <= fileCount) {
            Found next = walk.next();
            if (next == null) {
                return;
            }
            if (filter.mayMatch(next.partition(), next.file())) {
                found.add(next);
            }
        }
    }

    private SerialWalk start() {
        partitions.roots().forEach(snapshot::take);
        CatalogOptions options = lake.options();
        Walk request = new Walk(snapshot, filter, now, warnings, options.maxPartitions(), options.maxListedPaths());
        return partitions.roots().stream().anyMatch(files::isRemote)
                ? new SerialWalk(
                        partitions.start(request),
                        Requests.AT_ONCE,
                        steps -> Requests.forEach(steps, cancellation, Runnable::run))
                : new SerialWalk(partitions.start(request));
    }
}
