package dev.tarn.execution.context;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The values of all {@link Setting}s. Immutable. */
public final class Settings {
    public static final Settings DEFAULTS = new Settings(Map.of(), Map.of());

    private static final String FILE_SYSTEM_PREFIX = "fs.";
    private static final String FILE_SYSTEM_NAME = "[a-z0-9._-]+";

    private final Map<Setting<?>, Object> changed;
    private final Map<String, String> forFileSystems;

    private Settings(Map<Setting<?>, Object> changed, Map<String, String> forFileSystems) {
        this.changed = changed;
        this.forFileSystems = forFileSystems;
    }

    /** Names ignore case, and a hint's dashes stand for underscores. */
    public Settings with(String name, String text) {
        if (isForFileSystems(name)) {
            return withForFileSystems(name.toLowerCase(Locale.ROOT), text);
        }
        Setting<?> setting = Setting.named(name.toLowerCase(Locale.ROOT).replace('-', '_'));
        Map<Setting<?>, Object> values = new HashMap<>(changed);
        try {
            values.put(setting, setting.parser().apply(text.trim()));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    setting.name() + " takes " + setting.expected() + ", not '" + text + "'",
                    e);
        }
        return new Settings(values, forFileSystems);
    }

    /** Whether the setting goes to Hadoop. Its value may be a secret, so it is never shown. */
    public static boolean isForFileSystems(String name) {
        return name.regionMatches(true, 0, FILE_SYSTEM_PREFIX, 0, FILE_SYSTEM_PREFIX.length());
    }

    /** The {@code fs.*} settings, by their names in lower case. */
    public Map<String, String> forFileSystems() {
        return forFileSystems;
    }

    @SuppressWarnings("unchecked") // Each value came from its own setting's parser.
    public <T> T get(Setting<T> setting) {
        return (T) changed.getOrDefault(setting, setting.defaultValue());
    }

    public ZoneId zone() {
        return get(Setting.TIME_ZONE);
    }

    private Settings withForFileSystems(String name, String text) {
        if (!name.matches(FILE_SYSTEM_NAME)) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    "The name of an fs.* setting holds only letters, digits, dots and dashes; is an = missing?");
        }
        Map<String, String> values = new HashMap<>(forFileSystems);
        values.put(name, text.trim());
        return new Settings(changed, Map.copyOf(values));
    }
}
