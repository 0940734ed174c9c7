package dev.tarn.storage.fs;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words an I/O failure for the user, with the location as they know it and not the path behind a mount. */
public final class IoErrors {
    private IoErrors() {}

    /** The action is a verb, as in {@code of("list", folder, e)}. */
    public static TarnException of(String action, Location location, IOException failure) {
        ErrorCode code = failure instanceof NoSuchFileException ? ErrorCode.FILE_NOT_FOUND : ErrorCode.IO_ERROR;
        return new TarnException(code, "Cannot " + action + " " + location + ": " + reason(failure), failure);
    }

    private static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        if (reason != null) {
            return reason;
        }
        return failure instanceof NoSuchFileException
                ? "no such file or folder"
                : failure.getClass().getSimpleName();
    }
}
