package dev.tarn.storage.text.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.TextProperties;
import dev.tarn.storage.text.field.EpochNumbers;
import dev.tarn.storage.text.field.TimestampFormats;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * How a JSON SerDe matches keys and reads values.
 *
 * @param openX whether it is OpenX's, which reads more spellings and has all of these properties
 * @param mappings from a column or a field, in lower case, to its key
 */
public record SerdeRules(
        boolean openX,
        boolean ignoresCase,
        boolean dotsInKeys,
        Map<String, String> mappings,
        TimestampFormats timestamps)
        implements JsonRules {
    private static final String MAPPING = "mapping.";

    public static SerdeRules of(boolean openX, Map<String, String> properties) {
        Map<String, String> own = openX ? properties : Map.of();
        Map<String, String> mappings = new HashMap<>();
        own.forEach((name, key) -> {
            if (name.startsWith(MAPPING)) {
                mappings.put(name.substring(MAPPING.length()), key);
            }
        });
        return new SerdeRules(
                openX,
                TextProperties.flag(own, "case.insensitive", true),
                TextProperties.flag(own, "dots.in.keys", false),
                Map.copyOf(mappings),
                new TimestampFormats(properties));
    }

    /** Makes parsers that accept this SerDe's syntax. */
    public JsonFactory syntax() {
        return openX ? BlockParser.LOOSE : BlockParser.STANDARD;
    }

    /** The key that a column or a field is written under. Hive keeps names in lower case. */
    String keyOf(String name) {
        return mappings.getOrDefault(lower(name), lower(name));
    }

    /** Fails if two columns or fields have one key. */
    Map<String, Integer> positionsByKey(List<Column> wanted) {
        Map<String, Integer> byKey = new HashMap<>();
        for (int i = 0; i < wanted.size(); i++) {
            String name = wanted.get(i).name();
            Integer other = byKey.put(canonical(keyOf(name)), i);
            if (other != null) {
                throw new TarnException(
                        ErrorCode.INVALID_TABLE_DEFINITION,
                        wanted.get(other).name() + " and " + name + " are both read from the key "
                                + Excerpts.of(keyOf(name))
                                + "; correct the mapping properties, and set 'case.insensitive' "
                                + "= 'false' if their keys differ in case");
            }
        }
        return byKey;
    }

    @Override
    public ToIntFunction<String> positions(List<Column> wanted) {
        Map<String, Integer> byKey = positionsByKey(wanted);
        // Where case counts, a name also matches as it was declared.
        for (int i = 0; i < wanted.size(); i++) {
            String name = wanted.get(i).name();
            if (!mappings.containsKey(lower(name))) {
                byKey.putIfAbsent(name, i);
            }
        }
        return key -> {
            Integer position = byKey.get(canonical(key));
            if (position == null && dotsInKeys) {
                position = byKey.get(canonical(key).replace('.', '_'));
            }
            return position == null ? SKIPPED : position;
        };
    }

    @Override
    public ValueParser parser(Type type, ZoneId zone) {
        ValueParser text = requireNonNull(timestamps.parser(type, zone));
        return switch (type.kind()) {
            case DATE -> openX ? text.or(EpochNumbers.DAYS) : text;
            case TIMESTAMP, TIMESTAMP_TZ -> openX ? text.or(EpochNumbers.SECONDS_OR_MILLIS) : text;
            default -> text;
        };
    }

    @Override
    public boolean lowersKeys() {
        return openX && ignoresCase;
    }

    @Override
    public boolean wrapsInArrays() {
        return openX;
    }

    private String canonical(String key) {
        return ignoresCase ? lower(key) : key;
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
