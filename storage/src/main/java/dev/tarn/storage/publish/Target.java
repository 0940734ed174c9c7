package dev.tarn.storage.publish;

import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import java.io.IOException;
import java.nio.file.Path;

/** The file or the folder that a write goes to, as the user names it. */
record Target(FileSystem files, Location location, boolean singleFile) {
    Site site() throws IOException {
        return Site.of(files.localPath(location), singleFile);
    }

    /** Where the target, or a location below it, lies within a site. */
    Path resolve(Site site, Location inside) throws IOException {
        Path root = files.localPath(location);
        Path path = files.localPath(inside);
        if (!path.startsWith(root)) {
            throw new IOException(inside + " is mounted from another folder");
        }
        return site.target().resolve(root.relativize(path));
    }
}
