package dev.tarn.storage.format;

import dev.tarn.projection.Entry;

/** A part of a file that any worker can read. A scan starts from whole files, and a format forks its own kinds. */
public interface Split {
    Entry file();

    /** When it is forked: about how much it takes over, from 0 to 1, of the work that the forking split began with. */
    double shareOfParent();

    record WholeFile(Entry file) implements Split {
        @Override
        public double shareOfParent() {
            return 1;
        }
    }
}
