package dev.tarn.storage.format;

import dev.tarn.projection.Entry;

/** A part of a file that any worker can read. A scan starts from whole files, and a format forks its own kinds. */
public interface Split {
    Entry file();

    record WholeFile(Entry file) implements Split {}
}
