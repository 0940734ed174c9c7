package dev.tarn.execution.aggregate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.nested.NestedValues;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The entries of a map that an aggregate builds, in the order of their keys. Rows with a NULL key are left out. */
final class Entries implements Summaries.Summary<Entries> {
    /** What a key's value is. */
    enum Rule {
        /** The number of its rows. */
        COUNT,
        /** One of the values that came with it. */
        ANY,
        /** All of them. */
        ALL
    }

    private static final class Tally {
        long count;
        final List<@Nullable Object> values = new ArrayList<>(0);
    }

    private final Rule rule;
    private final Map<Object, Tally> entries = new TreeMap<>(Values::compare);
    private long bytes;

    Entries(Rule rule) {
        this.rule = rule;
    }

    /** The arguments are a key, a key and a value, or a map. */
    @Override
    public void add(Batch arguments, int row) {
        Vector first = arguments.column(0);
        Object key = first.get(row);
        if (key != null && first.type().kind() == Kind.MAP) {
            List<@Nullable Object> items = NestedValues.unpack(first.type(), key);
            for (int i = 0; i < items.size(); i += 2) {
                add(requireNonNull(items.get(i)), 1, items.subList(i + 1, i + 2));
            }
        } else if (key != null) {
            add(
                    key,
                    1,
                    rule == Rule.COUNT
                            ? List.of()
                            : Collections.singletonList(arguments.column(1).get(row)));
        }
    }

    @Override
    public void merge(Entries other) {
        other.entries.forEach((key, tally) -> add(key, tally.count, tally.values));
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public @Nullable Object result() {
        List<@Nullable Object> items = new ArrayList<>();
        entries.forEach((key, tally) -> {
            items.add(key);
            items.add(rule == Rule.COUNT ? tally.count : rule == Rule.ANY ? tally.values.get(0) : tally.values);
        });
        return items.isEmpty() ? null : items;
    }

    private void add(Object key, long count, List<? extends @Nullable Object> values) {
        Tally tally = entries.computeIfAbsent(key, unseen -> new Tally());
        bytes += tally.count == 0 ? 2 * Summaries.bytesOf(key) : 0;
        if (tally.count == 0 || rule == Rule.ALL) {
            for (Object value : values) {
                tally.values.add(value);
                bytes += Summaries.bytesOf(value);
            }
        }
        tally.count += count;
    }
}
