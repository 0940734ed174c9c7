package dev.tarn.execution.scan;

import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** The work that a scan has done. Thread-safe. */
final class ScanCounters {
    final Set<Partition> partitions = ConcurrentHashMap.newKeySet();
    final LongAdder directoriesListed = new LongAdder();
    /** A file counts once, however many workers open it. */
    final Set<Location> filesOpened = ConcurrentHashMap.newKeySet();

    final LongAdder rowGroupsSkipped = new LongAdder();
    final LongAdder bytesRead = new LongAdder();
    final DoubleAdder shareDone = new DoubleAdder();
}
