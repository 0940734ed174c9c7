package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.Selection;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.metadata.Leaf;
import java.util.Objects;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The dictionary of the current chunk, in the table's type. NULL, where it is needed, follows the stored entries. */
final class ChunkDictionary {
    private final Buffer page;
    private final ValueReader entries;
    private @Nullable Dictionary dictionary;
    private int storedCount;

    ChunkDictionary(Type type, Arena arena) {
        this.page = arena.newBuffer();
        this.entries = new ValueReader(type, arena);
    }

    void clear() {
        dictionary = null;
    }

    void load(PageReader pages, DictionaryPageHeader header, Binding binding) {
        check(dictionary == null, "a column chunk has two dictionaries");
        check(
                header.encoding == Encoding.PLAIN || header.encoding == Encoding.PLAIN_DICTIONARY,
                "a dictionary is not in the plain encoding");
        Leaf leaf = binding.leaf();
        storedCount = header.num_values;
        check(storedCount < Integer.MAX_VALUE - Batch.CAPACITY, "a dictionary has too many entries");
        PlainValues values = new PlainValues(pages.readDictionary(page), storedCount, leaf);
        entries.reset(storedCount + 1);
        for (int done = 0; done < storedCount; done += Batch.CAPACITY) {
            Picks picks = new Picks(Selection.identity(), 0, Math.min(Batch.CAPACITY, storedCount - done), done);
            entries.read(values, picks, binding.conversion(), done);
        }
        dictionary = new Dictionary(entries.vector(), storedCount);
    }

    boolean isLoaded() {
        return dictionary != null;
    }

    Dictionary get() {
        return Objects.requireNonNull(dictionary);
    }

    /** The id of NULL. Asking for it first adds the entry, in a new {@link Dictionary}. */
    int nullId() {
        if (get().size() == storedCount) {
            entries.vector().setNull(storedCount);
            dictionary = new Dictionary(entries.vector(), storedCount + 1);
        }
        return storedCount;
    }

    void checkIds(int[] ids, int offset, int count) {
        int greatest = storedCount - 1;
        int signs = 0;
        for (int i = offset; i < offset + count; i++) {
            signs |= ids[i] | (greatest - ids[i]);
        }
        check(signs >= 0, "a value is not in its dictionary");
    }
}
