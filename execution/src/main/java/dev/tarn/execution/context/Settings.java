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
    public static final Settings DEFAULTS = new Settings(Map.of());

    private final Map<Setting<?>, Object> changed;

    private Settings(Map<Setting<?>, Object> changed) {
        this.changed = changed;
    }

    /** Names ignore case, and a hint's dashes stand for underscores. */
    public Settings with(String name, String text) {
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
        return new Settings(values);
    }

    @SuppressWarnings("unchecked") // Each value came from its own setting's parser.
    public <T> T get(Setting<T> setting) {
        return (T) changed.getOrDefault(setting, setting.defaultValue());
    }

    public ZoneId zone() {
        return get(Setting.TIME_ZONE);
    }
}
