package dev.tarn.storage.fs;

import java.util.List;

/** Makes file systems. */
public final class FileSystems {
    private FileSystems() {}

    /** Serves local paths, and whatever lies under a mount. Any other location is refused. */
    public static FileSystem create(List<Mount> mounts) {
        return new LocalFileSystem(new MountTable(mounts));
    }
}
