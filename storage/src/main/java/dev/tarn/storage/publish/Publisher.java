package dev.tarn.storage.publish;

import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import java.util.List;

/** The steps of a {@link Publication} that depend on where its target lies. */
interface Publisher extends AutoCloseable {
    StagedFile stage(int number, Location destination);

    void check(Admission admission);

    /** The files are all that were staged, in the order of their numbers, and complete. */
    void commit(List<StagedFile> files, Admission admission, Warnings warnings);

    @Override
    void close();
}
