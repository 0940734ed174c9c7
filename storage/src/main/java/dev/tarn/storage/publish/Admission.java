package dev.tarn.storage.publish;

import dev.tarn.projection.Folders;
import dev.tarn.projection.Location;
import java.util.Collection;

/** The mode of a write: what it makes of the data that its target holds. It is asked while no other write can commit. */
@FunctionalInterface
public interface Admission {
    /**
     * The old files that the write replaces.
     *
     * @param folders the only way in which the target may be looked at
     * @throws dev.tarn.core.TarnException to refuse the write
     */
    Collection<Location> replacedFiles(Folders folders);
}
