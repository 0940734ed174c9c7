package dev.tarn.storage.fs;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves every location under a prefix from a local folder. */
public record Mount(Location prefix, Location folder) {
    private static final Pattern BEFORE_PATH = Pattern.compile("=\\.{0,2}/");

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

    /** Reads {@code PREFIX=DIR}. If the prefix holds an equals sign, the folder must start with a slash or a dot. */
    public static Mount parse(String text, Location workingDirectory) {
        Matcher beforePath = BEFORE_PATH.matcher(text);
        int equals = beforePath.find() ? beforePath.start() : text.indexOf('=');
        if (equals <= 0 || equals == text.length() - 1) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION, "A mount is written PREFIX=DIR, as in s3://bucket/logs=./logs");
        }
        return new Mount(
                parsePrefix(text.substring(0, equals), workingDirectory),
                Locations.parse(text.substring(equals + 1), workingDirectory));
    }
}
