package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.storage.store.PassingFailure;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the columns of files of one format. */
interface SchemaReader {
    /** The read function's name. */
    String function();

    /** Those of the files that are read in a folder, with no dot. */
    Set<String> extensions();

    /**
     * Unites the files' columns by name. It passes over a file that it cannot read, which fails the scan unless the scan
     * prunes it; if it can read none, it fails as the first did.
     */
    FileSchema read(List<Entry> files);

    /**
     * The result of an attempt to read a file, or null if that failed for a lasting reason. After any other failure the scan
     * might read the file, and its columns would be missing in silence.
     */
    static <T> @Nullable T attempt(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (TarnException failure) {
            if (failure instanceof PassingFailure
                    || Set.of(ErrorCode.CANCELLED, ErrorCode.CONCURRENT_WRITE, ErrorCode.OUT_OF_MEMORY)
                            .contains(failure.code())) {
                throw failure;
            }
            return null;
        }
    }
}
