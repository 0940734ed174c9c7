package dev.tarn.core;

import java.util.List;

/** What one scan of a table has done so far. Any thread may ask, also while the scan runs. */
public interface ScanStatistics {
    /** The table as a plan names it. */
    String table();

    /** The partitions from which a file was scanned. A table without keys has one. */
    int partitionCount();

    /** Those partitions as {@code k=v/k=v}, in the order of their values, wherever their folders lie. */
    List<String> partitions();

    long directoriesListed();

    long filesOpened();

    long rowGroupsSkipped();

    long bytesRead();

    /**
     * An estimate from 0 to 1 of how much of the scan is done, which never falls. Folders that are not yet listed count
     * as equal. A scan that is stopped early, as by a LIMIT, does not reach 1.
     */
    double shareDone();
}
