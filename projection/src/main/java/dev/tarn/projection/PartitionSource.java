package dev.tarn.projection;

import dev.tarn.core.type.Column;
import java.util.List;

/** Where a table's files are. Immutable: it looks at the file system only while it is walked. */
public interface PartitionSource {
    /** The partition columns; none for a plain folder or file. */
    List<Column> columns();

    /** The deepest fixed places under which all of the files lie. */
    List<Location> roots();

    /** A few words for EXPLAIN, such as {@code projection s3://logs/${day}/}. */
    String describe();

    /** The first step of one scan. */
    WalkStep start(Walk walk);
}
