package dev.tarn.projection;

import org.jspecify.annotations.Nullable;

/**
 * The place of a file or a folder: an absolute local path, or {@code scheme://authority/path}. The text is normalised,
 * has no trailing slash and is never percent-encoded, so a name means exactly what it says.
 */
public record Location(String text) implements Comparable<Location> {
    public boolean isLocal() {
        return text.startsWith("/");
    }

    /** The path may have several segments. */
    public Location child(String path) {
        return new Location(text.endsWith("/") ? text + path : text + "/" + path);
    }

    public String name() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    /** Null for the root of a file system or a bucket. */
    public @Nullable Location parent() {
        int slash = text.lastIndexOf('/');
        if (text.equals("/") || text.startsWith("://", slash - 2)) {
            return null;
        }
        return new Location(text.substring(0, Math.max(slash, 1)));
    }

    @Override
    public int compareTo(Location other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }
}
