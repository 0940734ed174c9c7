package dev.tarn.storage.text;

import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts what a scan passes over, for one warning that names the first place. Thread-safe. */
public final class Tally {
    private final LongFunction<String> summary;
    private long count;
    private @Nullable Location firstFile;
    private long firstOffset;
    private String first = "";

    Tally(LongFunction<String> summary) {
        this.summary = summary;
    }

    /** The detail follows the place, and is asked for only if this is the first so far. */
    public synchronized void add(long more, TextFile file, long offset, Supplier<String> detail) {
        count += more;
        Location location = file.entry().location();
        int order = firstFile == null ? -1 : location.compareTo(firstFile);
        if (order < 0 || (order == 0 && offset < firstOffset)) {
            first = file.place(offset) + detail.get();
            firstFile = location;
            firstOffset = offset;
        }
    }

    synchronized void report(Warnings warnings) {
        if (count > 0) {
            warnings.add(summary.apply(count) + "; the first is at " + first);
        }
    }
}
