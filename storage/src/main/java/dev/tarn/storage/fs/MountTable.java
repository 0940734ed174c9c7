package dev.tarn.storage.fs;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps locations to local ones. Prefixes match by whole segments, the longest wins, and s3a: is s3:. */
final class MountTable {
    private final List<Mount> longestFirst = new ArrayList<>();

    MountTable(List<Mount> mounts) {
        for (Mount mount : mounts) {
            // Of two mounts of one prefix, the later wins.
            longestFirst.add(0, new Mount(canonical(mount.prefix()), mount.folder()));
        }
        longestFirst.sort(
                Comparator.comparingInt(mount -> -mount.prefix().text().length()));
    }

    Location toLocal(Location location) {
        Location mounted = mounted(location);
        if (mounted == null && !location.isLocal()) {
            throw new TarnException(
                    ErrorCode.NOT_SUPPORTED,
                    "Only a local folder will do here, and no mount covers " + location
                            + "; serve it from one with --mount PREFIX=DIR");
        }
        return mounted == null ? location : mounted;
    }

    /** Null if no mount covers it. */
    @Nullable
    Location mounted(Location location) {
        Location canonical = canonical(location);
        for (Mount mount : longestFirst) {
            String path = canonical.pathFrom(mount.prefix());
            if (path != null) {
                // Below hdfs://, the path of a location that names no cluster starts with a slash.
                String relative = path.startsWith("/") ? path.substring(1) : path;
                return relative.isEmpty() ? mount.folder() : mount.folder().child(relative);
            }
        }
        return null;
    }

    /** The names of the folder's children that are prefixes of mounts. */
    List<String> mountPointsIn(Location folder) {
        List<String> names = new ArrayList<>(0);
        for (Mount mount : longestFirst) {
            if (canonical(folder).equals(mount.prefix().parent())
                    && !names.contains(mount.prefix().name())) {
                names.add(mount.prefix().name());
            }
        }
        return names;
    }

    private static Location canonical(Location location) {
        String text = location.text();
        return text.startsWith("s3a:") ? new Location("s3" + text.substring("s3a".length())) : location;
    }
}
