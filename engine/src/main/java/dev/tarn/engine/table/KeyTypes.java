package dev.tarn.engine.table;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.HiveNames;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Works out the types of undeclared partition keys from all that binding has seen. That includes the names of pruned
 * folders, so that a filter seldom changes a type. Thread-safe.
 */
final class KeyTypes {
    private final List<Column> given;
    private final Map<String, Evidence> evidence = new ConcurrentHashMap<>();

    /** @param given the keys whose types the user chose */
    KeyTypes(List<Column> given) {
        this.given = given;
    }

    static boolean canBeKey(Type type) {
        return switch (type.kind()) {
            case ARRAY, MAP, STRUCT, BINARY, INTERVAL_YEAR_MONTH, INTERVAL_DAY_SECOND -> false;
            default -> true;
        };
    }

    /** Notes the text of a folder's value. */
    void see(String key, String text) {
        evidenceFor(key).texts.add(text);
    }

    /** Notes the type that the writer of a file recorded for a key. */
    void recorded(Column key) {
        evidenceFor(key.name()).recorded.add(key.type());
    }

    boolean hasEvidence(String key) {
        Evidence seen = evidenceFor(key);
        return Column.indexOf(given, key) >= 0 || !seen.texts.isEmpty() || !seen.recorded.isEmpty();
    }

    /** A recorded type stands only if it suits every folder, since other writers may have added some. */
    Column columnFor(String key) {
        int chosen = Column.indexOf(given, key);
        if (chosen >= 0) {
            return new Column(key, given.get(chosen).type());
        }
        Evidence seen = evidenceFor(key);
        List<Type> candidates = new ArrayList<>();
        seen.recorded.stream()
                .reduce((left, right) -> Objects.requireNonNullElse(Widening.unite(left, right), Type.VARCHAR))
                .filter(KeyTypes::canBeKey)
                .ifPresent(candidates::add);
        if (!seen.texts.isEmpty()) {
            candidates.addAll(List.of(Type.BIGINT, Type.DATE));
        }
        Type type = candidates.stream()
                .filter(candidate -> seen.texts.stream().allMatch(text -> printsBack(candidate, text)))
                .findFirst()
                .orElse(Type.VARCHAR);
        return new Column(key, type);
    }

    private static boolean printsBack(Type type, String text) {
        Object value = HiveNames.parse(type, text, ZoneOffset.UTC);
        return value != null && ValueText.format(type, value, ZoneOffset.UTC).equals(text);
    }

    private Evidence evidenceFor(String key) {
        return evidence.computeIfAbsent(key.toLowerCase(Locale.ROOT), unused -> new Evidence());
    }

    private static final class Evidence {
        final Set<String> texts = ConcurrentHashMap.newKeySet();
        final Set<Type> recorded = ConcurrentHashMap.newKeySet();
    }
}
