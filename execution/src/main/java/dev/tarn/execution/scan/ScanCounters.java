package dev.tarn.execution.scan;

import dev.tarn.projection.Location;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The work that a scan has done. Thread-safe. */
public final class ScanCounters {
    final Set<Location> partitions = ConcurrentHashMap.newKeySet();
    final LongAdder directoriesListed = new LongAdder();
    /** A file counts once, however many workers open it. */
    final Set<Location> filesOpened = ConcurrentHashMap.newKeySet();

    final LongAdder rowGroupsSkipped = new LongAdder();
    final LongAdder bytesRead = new LongAdder();

    /** As EXPLAIN ANALYZE shows them. */
    @Override
    public String toString() {
        return "partitions=" + partitions.size() + " directories_listed=" + directoriesListed + " files_opened="
                + filesOpened.size() + " row_groups_skipped=" + rowGroupsSkipped + " bytes_read=" + bytesRead;
    }
}
