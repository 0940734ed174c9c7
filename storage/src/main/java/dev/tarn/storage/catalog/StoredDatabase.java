package dev.tarn.storage.catalog;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A database. All but its name is only kept.
 *
 * @param name in lower case
 */
public record StoredDatabase(
        String name, @Nullable String comment, @Nullable String location, Map<String, String> properties) {
    public StoredDatabase {
        name = name.toLowerCase(Locale.ROOT);
    }
}
