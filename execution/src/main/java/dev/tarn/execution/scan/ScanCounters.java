package dev.tarn.execution.scan;

import java.util.concurrent.atomic.LongAdder;

/** The work that a scan has done. Thread-safe. */
public final class ScanCounters {
    final LongAdder partitions = new LongAdder();
    final LongAdder directoriesListed = new LongAdder();
    final LongAdder filesOpened = new LongAdder();
    final LongAdder rowGroupsSkipped = new LongAdder();
    final LongAdder bytesRead = new LongAdder();

    /** As EXPLAIN ANALYZE shows them. */
    @Override
    public String toString() {
        return "partitions=" + partitions + " directories_listed=" + directoriesListed + " files_opened=" + filesOpened
                + " row_groups_skipped=" + rowGroupsSkipped + " bytes_read=" + bytesRead;
    }
}
