package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Footers by location and version, within a bound on their size. It evicts at random: scans come round in a cycle, and
 * one that is a little too long would never find anything if the least recently used went first. Thread-safe.
 */
final class FooterCache {
    static final FooterCache SHARED = new FooterCache(Runtime.getRuntime().maxMemory() / 16);

    private static final int MAX_SCHEMAS = 64;

    private record Cached(Object version, Footer footer) {}

    private record StoredSchema(
            List<SchemaElement> elements, @Nullable String partitions) {}

    private final long capacity;
    private final Map<Location, Cached> footers = new ConcurrentHashMap<>();
    private final Map<StoredSchema, FileSchema> schemas = new ConcurrentHashMap<>();
    private final List<Location> locations = new ArrayList<>();
    private long weight;

    FooterCache(long capacity) {
        this.capacity = capacity;
    }

    @Nullable
    Footer get(Entry file) {
        Cached cached = footers.get(file.location());
        return cached != null && cached.version.equals(file.version()) ? cached.footer : null;
    }

    synchronized void put(Entry file, Footer footer) {
        if (footer.weight() > capacity) {
            return;
        }
        Cached replaced = footers.put(file.location(), new Cached(file.version(), footer));
        if (replaced == null) {
            locations.add(file.location());
        }
        weight += footer.weight() - weightOf(replaced);
        while (weight > capacity) {
            int victim = ThreadLocalRandom.current().nextInt(locations.size());
            weight -= weightOf(footers.remove(locations.set(victim, locations.get(locations.size() - 1))));
            locations.remove(locations.size() - 1);
        }
    }

    /** Makes the footer match no version. It keeps its place until it is replaced or evicted. */
    void invalidate(Location file) {
        footers.computeIfPresent(file, (location, cached) -> new Cached(new Object(), cached.footer));
    }

    /** The same instance for equal schemas, unless very many others came between. */
    FileSchema schemaOf(FileMetaData metadata) {
        metadata.schema.forEach(LeafTypes::dropUnknownAnnotation);
        if (schemas.size() > MAX_SCHEMAS) {
            schemas.clear();
        }
        return schemas.computeIfAbsent(new StoredSchema(metadata.schema, partitionRecord(metadata)), stored -> {
            List<Column> partitions = stored.partitions == null ? List.of() : PartitionRecord.decode(stored.partitions);
            return new FileSchema(stored.elements, partitions);
        });
    }

    private static @Nullable String partitionRecord(FileMetaData metadata) {
        if (metadata.isSetKey_value_metadata()) {
            for (KeyValue pair : metadata.key_value_metadata) {
                if (pair.key.equals(PartitionRecord.KEY)) {
                    return pair.value;
                }
            }
        }
        return null;
    }

    private static long weightOf(@Nullable Cached cached) {
        return cached == null ? 0 : cached.footer.weight();
    }
}
