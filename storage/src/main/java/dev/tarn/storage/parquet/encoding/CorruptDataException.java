package dev.tarn.storage.parquet.encoding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;

/** Bytes that break the format. Decoders do not know their file, so whoever does calls {@link #in}. */
public final class CorruptDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CorruptDataException(String problem) {
        super(problem);
    }

    public CorruptDataException(String problem, Throwable cause) {
        super(problem, cause);
    }

    public static void check(boolean sound, String problem) {
        if (!sound) {
            throw new CorruptDataException(problem);
        }
    }

    public TarnException in(Location file) {
        return new TarnException(
                ErrorCode.CORRUPT_FILE,
                file + " is not a sound Parquet file: " + getMessage() + ". Restore it, or move it out of the table",
                this);
    }
}
