package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.core.nested.ColumnPacker;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts maps down to the entry of one key, when keys and values are stored as ids. The result is a dictionary too: a map
 * for each stored value, then NULL and an empty one. So the lookup, and what follows it, is done once for each value.
 */
final class EncodedLookup {
    private static final int MOST_ENTRIES = Batch.CAPACITY - 2;

    private final Bytes key;
    private final FlatVector repeatedKey;
    private final FlatVector maps;
    private final ColumnPacker packer;
    private final IntList isWanted;
    private final IntList ids;
    private @Nullable Dictionary knownKeys;
    private @Nullable Dictionary knownValues;
    private Dictionary dictionary;

    EncodedLookup(Type map, Bytes key, Arena arena) {
        this.key = key;
        this.repeatedKey = new FlatVector(map.itemType(0), arena);
        this.maps = new FlatVector(map, arena);
        this.packer = new ColumnPacker(arena);
        this.isWanted = new IntList(arena);
        this.ids = new IntList(arena);
        this.dictionary = new Dictionary(maps, 0);
    }

    /**
     * Null unless both parts have small dictionaries.
     *
     * @param owners the map of each entry
     * @param shape tells which maps are NULL
     */
    @Nullable
    Vector cut(Vector[] parts, int[] owners, int entryCount, FlatVector shape, int mapCount) {
        if (!(parts[0] instanceof DictionaryVector keys && parts[1] instanceof DictionaryVector values)
                || keys.mayHaveNulls()
                || Math.max(keys.dictionary().size(), values.dictionary().size()) > MOST_ENTRIES) {
            return null;
        }
        learnKeys(keys.dictionary());
        learnValues(values.dictionary());
        int empty = values.dictionary().size() + 1;
        int[] found = ids.reserve(mapCount + 1);
        Arrays.fill(found, 0, mapCount, empty);
        int[] wanted = isWanted.array();
        int[] keyIds = keys.ids();
        int[] valueIds = values.ids();
        // Other keys write to a spare place, so that there is no branch. Of equal keys the last counts.
        for (int entry = 0; entry < entryCount; entry++) {
            found[((owners[entry] ^ mapCount) & wanted[keyIds[entry]]) ^ mapCount] = valueIds[entry];
        }
        for (int map = 0; map < mapCount; map++) {
            if (shape.isNull(map)) {
                found[map] = empty - 1;
            } else if (found[map] == dictionary.size()) {
                // A subscript fails on the empty map, so it is an entry only once a row has it.
                dictionary = new Dictionary(maps, empty + 1);
            }
        }
        return new DictionaryVector(dictionary, found);
    }

    private void learnKeys(Dictionary keys) {
        if (keys != knownKeys) {
            knownKeys = keys;
            int[] wanted = isWanted.reserve(keys.size());
            for (int id = 0; id < keys.size(); id++) {
                wanted[id] = key.equals(keys.values().get(id)) ? -1 : 0;
            }
        }
    }

    private void learnValues(Dictionary values) {
        if (values != knownValues) {
            knownValues = values;
            int size = values.size();
            repeatedKey.reset(size + 1).set(size, key);
            // The first maps have the entry of their own number, and the last two have none.
            int[] numbers = new int[size + 3];
            Arrays.fill(numbers, size);
            Vectors.gather(repeatedKey, numbers, size, repeatedKey, 0);
            System.arraycopy(Selection.identity(), 0, numbers, 0, size);
            maps.reset(size + 2).setNull(size);
            packer.pack(new FlatVector[] {repeatedKey, values.values()}, numbers, numbers, size + 2, maps);
            dictionary = new Dictionary(maps, size + 1);
        }
    }
}
