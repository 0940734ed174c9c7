package dev.tarn.storage.fs;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import java.util.List;

/** Serves every location under a prefix from a local folder. */
public record Mount(Location prefix, Location folder) {
    /** The prefixes that cover every bucket and cluster. Each of those is then a folder under the mount's. */
    public static final List<String> ALL_STORES = List.of("s3://", "oss://", "hdfs://");

    public Mount {
        if (!folder.isLocal()) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION, "The mount of " + prefix + " needs a local folder, not " + folder);
        }
    }

    /** A location, or one of {@link #ALL_STORES}. */
    public static Location parsePrefix(String text, Location workingDirectory) {
        return ALL_STORES.contains(text) ? new Location(text) : Locations.parse(text, workingDirectory);
    }
}
