package dev.tarn.projection;

/**
 * A file or a folder, with symbolic links followed. All but the name and the location may be fetched on first use, so
 * that an entry which is pruned by its name costs nothing more.
 */
public interface Entry {
    String name();

    Location location();

    boolean isFolder();

    long size();

    /** Equal for two paths to one folder, which is how a loop of links is found. */
    Object identity();

    /** Equal only while a file is neither changed nor replaced. Whatever is cached of a file is kept under it. */
    Object version();
}
