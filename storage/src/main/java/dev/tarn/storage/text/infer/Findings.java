package dev.tarn.storage.text.infer;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What inference last found in this process, each under the version of its file and the options. Thread-safe. */
public final class Findings<T> {
    private static final int MAX_COLUMNS = 300_000;

    private record Key(Location location, Object version, Object options) {}

    private final ToIntFunction<T> columnCount;
    private final Map<Key, T> findings = new LinkedHashMap<>(16, 0.75f, true);
    private long weight;

    public Findings(ToIntFunction<T> columnCount) {
        this.columnCount = columnCount;
    }

    public @Nullable T get(Entry file, Object options) {
        Key key = new Key(file.location(), file.version(), options);
        synchronized (this) {
            return findings.get(key);
        }
    }

    public synchronized void put(Entry file, Object options, T finding) {
        T replaced = findings.put(new Key(file.location(), file.version(), options), finding);
        weight += weightOf(finding) - (replaced == null ? 0 : weightOf(replaced));
        for (Iterator<T> oldest = findings.values().iterator(); weight > MAX_COLUMNS; oldest.remove()) {
            weight -= weightOf(oldest.next());
        }
    }

    private int weightOf(T finding) {
        return columnCount.applyAsInt(finding) + 2;
    }
}
