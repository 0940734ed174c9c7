package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Gatherer;
import dev.tarn.core.vector.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds stored maps to the format's rules: no key is NULL, and of the values given for one key the last counts. */
final class MapEntries {
    private static final int SMALLEST_TABLE = 1 << 10;
    private static final int FEW_KEYS = 32;
    private static final String NULL_KEY = "a map has a NULL key";

    private final Gatherer keys;
    private final Gatherer values;
    private final IntList table;
    private final IntList keptKeys;
    private final IntList keptValues;

    /** The one key that is wanted, if the others are not. */
    private final @Nullable ConstantVector onlyKey;

    MapEntries(Type map, @Nullable Bytes onlyKey, Arena arena) {
        this.onlyKey = onlyKey == null ? null : ConstantVector.of(Type.VARCHAR, onlyKey, arena);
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
        if (onlyKey != null) {
            keepOnly(onlyKey.values(), parts, starts, owners, mapCount);
            return;
        }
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
            check(!stored.isNull(entry), NULL_KEY);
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
        gatherKept(parts, count);
    }

    private void keepOnly(FlatVector key, FlatVector[] parts, int[] starts, int[] owners, int mapCount) {
        FlatVector stored = parts[0];
        long address = key.address(0);
        int length = key.length(0);
        int[] kept = keptKeys.reserve(mapCount);
        int[] sources = keptValues.reserve(mapCount);
        int count = 0;
        for (int map = 0, entry = 0; map < mapCount; map++) {
            int found = -1;
            for (int end = starts[map + 1]; entry < end; entry++) {
                check(!stored.isNull(entry), NULL_KEY);
                if (Slices.equal(stored.address(entry), stored.length(entry), address, length)) {
                    found = entry;
                }
            }
            if (found >= 0) {
                kept[count] = found;
                sources[count] = found;
                owners[count++] = map;
            }
            starts[map + 1] = count;
        }
        gatherKept(parts, count);
    }

    private void gatherKept(FlatVector[] parts, int count) {
        parts[0] = keys.gather(parts[0], keptKeys.array(), count).values();
        parts[1] = values.gather(parts[1], keptValues.array(), count).values();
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
