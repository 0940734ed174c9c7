package dev.tarn.storage.publish;

import static java.util.stream.Collectors.toSet;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What each folder held when a statement first looked. Nothing is kept before {@link #begin}. Thread-safe. */
final class SeenNames {
    private final Map<Location, Set<String>> names = new ConcurrentHashMap<>();
    private volatile boolean begun;

    void begin() {
        begun = true;
    }

    /** @param entries null if there was no such folder */
    void add(Location folder, @Nullable List<Entry> entries) {
        if (begun) {
            names.putIfAbsent(
                    folder,
                    entries == null
                            ? Set.of()
                            : entries.stream().map(Entry::name).collect(toSet()));
        }
    }

    /** Whether the file, or a folder above it, was seen not to be there. */
    boolean exclude(Location file) {
        Location child = file;
        for (Location folder = file.parent(); folder != null; folder = folder.parent()) {
            Set<String> seen = names.get(folder);
            if (seen != null && !seen.contains(child.name())) {
                return true;
            }
            child = folder;
        }
        return false;
    }
}
