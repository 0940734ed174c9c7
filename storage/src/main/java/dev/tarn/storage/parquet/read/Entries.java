package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.read.PageReader.DataPage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A sequence of a leaf's repetition and definition levels. */
final class Entries {
    private final IntList repetitions;
    private final IntList definitions;
    private int count;

    Entries(Arena arena) {
        this.repetitions = new IntList(arena);
        this.definitions = new IntList(arena);
    }

    int count() {
        return count;
    }

    int[] repetitions() {
        return repetitions.array();
    }

    int[] definitions() {
        return definitions.array();
    }

    /** Entries that this adds are undefined. */
    void resize(int size) {
        repetitions.reserve(size);
        definitions.reserve(size);
        count = size;
    }

    /** Replaces the content by a range of a page's entries. */
    void decode(DataPage page, int first, int length, Leaf leaf) {
        decode(page.repetitions(), first, length, leaf.repetition(), repetitions.reserve(length));
        decode(page.definitions(), first, length, leaf.definedAt(), definitions.reserve(length));
        count = length;
    }

    void append(Entries source, int from, int to) {
        int length = to - from;
        System.arraycopy(source.repetitions(), from, repetitions.reserve(count + length), count, length);
        System.arraycopy(source.definitions(), from, definitions.reserve(count + length), count, length);
        count += length;
    }

    /** The entries of a range that have at least this definition level. */
    int countDefined(int from, int to, int level) {
        return countAtLeast(definitions(), from, to, level);
    }

    /** The entries of a range that begin a row. */
    int countRows(int from, int to) {
        return to - from - countAtLeast(repetitions(), from, to, 1);
    }

    private static int countAtLeast(int[] levels, int from, int to, int level) {
        int found = 0;
        for (int i = from; i < to; i++) {
            found += (level - 1 - levels[i]) >>> 31;
        }
        return found;
    }

    private static void decode(@Nullable HybridDecoder decoder, int first, int length, int greatest, int[] levels) {
        if (decoder == null) {
            Arrays.fill(levels, 0, length, 0);
            return;
        }
        decoder.readRange(first, length, levels, 0);
        int signs = 0;
        for (int i = 0; i < length; i++) {
            signs |= greatest - levels[i];
        }
        check(signs >= 0, "a level is out of range");
    }
}
