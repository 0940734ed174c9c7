package dev.tarn.projection;

import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What finding partitions needs of a file system. Thread-safe; a failure is a TarnException that names the place. */
public interface Folders {
    /** The children, in the order of their names, or null if there is no such folder. */
    @Nullable
    List<Entry> list(Location folder);

    /** Null if nothing is there. */
    @Nullable
    Entry find(Location location);

    /** Whether it lies in a store, where each call is a request and a long listing comes in pages. */
    default boolean isRemote(Location location) {
        return false;
    }

    /**
     * The children, which a missing folder has none of, or null if the listing was given up.
     *
     * @param wantsMore is given the number of pages so far before each further one, on any thread
     */
    default @Nullable List<Entry> tryList(Location folder, IntPredicate wantsMore) {
        return Objects.requireNonNullElse(list(folder), List.of());
    }
}
