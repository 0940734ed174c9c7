package dev.tarn.storage.store;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.time.Instant;

/**
 * A file or a folder as a listing gave it, so nothing about it costs another request.
 *
 * @param modified by the store's clock
 */
public record StoredEntry(Location location, boolean isFolder, long size, Instant modified, Version version)
        implements Entry {
    /**
     * What tells one content of a file from another.
     *
     * @param client stands for the credentials, so that what was cached under one set is not served to another
     * @param tag differs for each content
     */
    public record Version(Object client, String tag, long size) {}

    @Override
    public String name() {
        return location.name();
    }

    @Override
    public Object identity() {
        return location;
    }

    @Override
    public String toString() {
        return location.text();
    }
}
