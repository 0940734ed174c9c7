package dev.tarn.storage.fs;

import dev.tarn.projection.Folders;
import dev.tarn.projection.Location;
import java.nio.file.Path;

/** The reading side of storage. */
public interface FileSystem extends Folders {
    InputFile open(Location file);

    /**
     * Where a local or mounted location lies, whether or not it exists. To go further down use {@link
     * LocalPaths#resolve}, since {@link Path#resolve(String)} depends on the locale.
     */
    Path localPath(Location location);
}
