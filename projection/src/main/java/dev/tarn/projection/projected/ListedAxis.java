package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.type.Values;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An axis whose texts are all spelled out: an enum, or dates in a format that cannot be read back. */
final class ListedAxis extends IndexedAxis {
    private final NavigableMap<String, Object> values;
    private final List<String> byValue;
    private final boolean spansSegments;
    private final String description;

    ListedAxis(Map<String, Object> values, String description) {
        this.values = new TreeMap<>(values);
        this.byValue = this.values.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Values::compare))
                .map(Map.Entry::getKey)
                .toList();
        this.spansSegments = byValue.stream().anyMatch(text -> text.contains("/"));
        this.description = description;
    }

    @Override
    public @Nullable Object valueOf(String text) {
        return values.get(text);
    }

    @Override
    public @Nullable List<String> texts(Domain domain, int count) {
        return values.isEmpty() ? List.of() : super.texts(domain, count);
    }

    @Override
    public boolean spansSegments() {
        return spansSegments;
    }

    @Override
    public boolean mayContinue(String prefix, Domain domain) {
        return values.tailMap(prefix).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(prefix))
                .anyMatch(entry -> domain.contains(entry.getValue()));
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    long last() {
        return byValue.size() - 1L;
    }

    @Override
    String text(long index) {
        return byValue.get((int) index);
    }

    @Override
    boolean isSorted() {
        return true;
    }
}
