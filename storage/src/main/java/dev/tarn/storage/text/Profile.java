package dev.tarn.storage.text;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What inference has found in one file. Nobody changes it.
 *
 * @param columns for each field of a record
 * @param isComplete whether every record was examined
 */
record Profile(Head head, List<Evidence> columns, boolean isComplete) {
    /** The profiles last used in this process, each under the version of its file. */
    static final class Cache {
        private static final int MAX_COLUMNS = 300_000;

        private record Key(Location location, Object version, CsvOptions options) {}

        private final Map<Key, Profile> profiles = new LinkedHashMap<>(16, 0.75f, true);
        private long weight;

        @Nullable
        Profile get(Entry file, CsvOptions options) {
            Key key = new Key(file.location(), file.version(), options);
            synchronized (this) {
                return profiles.get(key);
            }
        }

        synchronized void put(Entry file, CsvOptions options, Profile profile) {
            Profile replaced = profiles.put(new Key(file.location(), file.version(), options), profile);
            weight += weightOf(profile) - (replaced == null ? 0 : weightOf(replaced));
            for (Iterator<Profile> oldest = profiles.values().iterator(); weight > MAX_COLUMNS; oldest.remove()) {
                weight -= weightOf(oldest.next());
            }
        }

        private static int weightOf(Profile profile) {
            return profile.columns().size() + 2;
        }
    }
}
