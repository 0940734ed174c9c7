package dev.tarn.engine.table;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Folders;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out of each listing the {@code key=value} folders that a filter rejects. It guides the search for a first file,
 * before the keys are known, away from pruned folders. For one thread.
 */
final class GuidedFolders implements Folders {
    private final Folders folders;
    private final KeyTypes keyTypes;
    private final Function<List<String>, PartitionFilter> filterOnText;

    /** For each listed folder, the {@code key=value} names on the way to it. */
    private final Map<Location, List<String>> trails = new HashMap<>();

    GuidedFolders(Folders folders, KeyTypes keyTypes, Function<List<String>, PartitionFilter> filterOnText) {
        this.folders = folders;
        this.keyTypes = keyTypes;
        this.filterOnText = filterOnText;
    }

    @Override
    public @Nullable Entry find(Location location) {
        return folders.find(location);
    }

    @Override
    public @Nullable List<Entry> list(Location folder) {
        List<Entry> entries = folders.list(folder);
        if (entries == null) {
            return null;
        }
        List<String> trail = trailTo(folder);
        trails.put(folder, trail);
        Map<String, List<Entry>> byKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Entry entry : entries) {
            String key = HiveNames.key(entry.name());
            if (key != null) {
                byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(entry);
            }
        }
        Set<Entry> rejected = new HashSet<>();
        byKey.forEach((key, siblings) -> rejected.addAll(reject(trail, key, siblings)));
        return entries.stream().filter(entry -> !rejected.contains(entry)).toList();
    }

    private List<String> trailTo(Location folder) {
        List<String> above = trails.get(folder.parent());
        if (above == null || HiveNames.key(folder.name()) == null) {
            return above == null ? List.of() : above;
        }
        return Stream.concat(above.stream(), Stream.of(folder.name())).toList();
    }

    private List<Entry> reject(List<String> trail, String key, List<Entry> siblings) {
        List<String> keys = new ArrayList<>();
        @Nullable Object[] texts = new Object[trail.size() + 1];
        for (String name : trail) {
            texts[keys.size()] = HiveNames.text(name);
            keys.add(Objects.requireNonNull(HiveNames.key(name)));
        }
        keys.add(key);
        List<@Nullable Object[]> candidates = new ArrayList<>();
        for (Entry sibling : siblings) {
            String text = HiveNames.text(sibling.name());
            if (text != null) {
                keyTypes.see(key, text);
            }
            texts[trail.size()] = text;
            candidates.add(texts.clone());
        }
        BitSet known = new BitSet();
        known.set(0, keys.size());
        BitSet rejected = filterOnText.apply(keys).mayMatch(candidates, known);
        rejected.flip(0, siblings.size());
        return rejected.stream().mapToObj(siblings::get).toList();
    }
}
