package dev.tarn.storage.fs;

import dev.tarn.projection.Folders;
import dev.tarn.projection.Location;

/** The reading side of storage. */
public interface FileSystem extends Folders {
    InputFile open(Location file);
}
