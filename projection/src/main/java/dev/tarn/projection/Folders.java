package dev.tarn.projection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What finding partitions needs of a file system. Thread-safe; a failure is a TarnException that names the place. */
public interface Folders {
    /** The children, in the order of their names, or null if there is no such folder. */
    @Nullable
    List<Entry> list(Location folder);

    /** Null if nothing is there. */
    @Nullable
    Entry find(Location location);
}
