package dev.tarn.storage.parquet.read;

import dev.tarn.core.vector.Batch;
import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Gatherer;
import dev.tarn.core.vector.Vectors;
import java.util.Arrays;

/** Holds stored maps to the format's rules: no key is NULL, and of the values given for one key the last counts. */
final class MapEntries {
    private static final int SMALLEST_TABLE = 1 << 10;
    private static final int FEW_KEYS = 32;

    private final Gatherer keys;
    private final Gatherer values;
    private final IntList table;
    private final IntList keptKeys;
    private final IntList keptValues;

    MapEntries(Type map, Arena arena) {
        this.keys = new Gatherer(map.itemType(0), arena);
        this.values = new Gatherer(map.itemType(1), arena);
        this.table = new IntList(arena);
        this.keptKeys = new IntList(arena);
        this.keptValues = new IntList(arena);
    }

    /** Takes, and changes, the arguments of {@link ColumnPacker#pack}. */
    void makeKeysUnique(FlatVector[] parts, int[] starts, int[] owners, int mapCount) {
        FlatVector stored = parts[0];
        int count = starts[mapCount];
        if (count == 0 || haveDistinctKeysAlike(stored, starts, mapCount)) {
            return;
        }
        int largest = 0;
        for (int map = 0; map < mapCount; map++) {
            largest = Math.max(largest, starts[map + 1] - starts[map]);
        }
        long size = Math.max(4L * Integer.highestOneBit(largest), SMALLEST_TABLE);
        int[] places = table.reserve(size);
        int mask = (int) size - 1;
        Arrays.fill(places, 0, mask + 1, -1);
        // For each entry, the one whose value it takes, or -1 if it repeats a key.
        int[] sources = keptValues.reserve(count);
        boolean repeats = false;
        for (int entry = 0; entry < count; entry++) {
            check(!stored.isNull(entry), "a map has a NULL key");
            // The entries of earlier maps count as free places.
            int first = starts[owners[entry]];
            int place = (int) hash(stored, entry) & mask;
            while (places[place] >= first && Vectors.compare(stored, places[place], stored, entry) != 0) {
                place = (place + 1) & mask;
            }
            if (places[place] >= first) {
                sources[places[place]] = entry;
                sources[entry] = -1;
                repeats = true;
            } else {
                places[place] = entry;
                sources[entry] = entry;
            }
        }
        if (repeats) {
            dropRepeats(parts, starts, owners, mapCount);
        }
    }

    /** Whether all maps have the very slots of the first one's keys, as maps that stand for records do, and those differ. */
    private static boolean haveDistinctKeysAlike(FlatVector keys, int[] starts, int mapCount) {
        int size = starts[1];
        boolean alike = size <= FEW_KEYS && mapCount <= Batch.CAPACITY && !keys.mayHaveNulls();
        for (int map = 0; alike && map <= mapCount; map++) {
            alike = starts[map] == map * size;
        }
        for (int key = 0; alike && key < size; key++) {
            for (int other = 0; other < key; other++) {
                alike &= Vectors.compare(keys, key, keys, other) != 0;
            }
        }
        long mapBytes = (long) size * keys.layout().width();
        int length = (int) (mapBytes * (mapCount - 1));
        return alike && Slices.equal(keys.slots(), length, keys.slots() + mapBytes, length);
    }

    private void dropRepeats(FlatVector[] parts, int[] starts, int[] owners, int mapCount) {
        int[] sources = keptValues.array();
        int[] kept = keptKeys.reserve(starts[mapCount]);
        int count = 0;
        for (int map = 0, entry = 0; map < mapCount; map++) {
            for (; entry < starts[map + 1]; entry++) {
                if (sources[entry] >= 0) {
                    kept[count] = entry;
                    sources[count] = sources[entry];
                    owners[count++] = map;
                }
            }
            starts[map + 1] = count;
        }
        parts[0] = keys.gather(parts[0], kept, count).values();
        parts[1] = values.gather(parts[1], sources, count).values();
    }

    private static long hash(FlatVector keys, int slot) {
        return switch (keys.layout()) {
            case LONG -> Slices.mix(keys.getLong(slot));
            case DOUBLE -> Slices.mix(Values.rankOfDouble(keys.getDouble(slot)));
            case INT128 -> Slices.mix(keys.getLow(slot) ^ Slices.mix(keys.getHigh(slot)));
            case BYTES -> Slices.hash(keys.address(slot), keys.length(slot));
        };
    }
}
