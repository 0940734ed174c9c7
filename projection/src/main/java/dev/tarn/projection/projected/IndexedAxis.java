package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An axis as an index space, searched by bisection, so that its size costs nothing. Indexes run from 0 to {@link #last}
 * and are unsigned, because an integer range can hold 2^64 values.
 */
abstract class IndexedAxis implements Axis {
    /** An axis of up to this many values is searched one by one if it is not sorted. */
    private static final int SMALL = 64;

    abstract long last();

    abstract String text(long index);

    /** Whether {@link #key} never falls as the index rises. Only an axis of text may be unsorted: '10' is below '9'. */
    abstract boolean isSorted();

    /** What the axis is sorted by: by default, the value. */
    Object key(long index) {
        return Objects.requireNonNull(valueOf(text(index)));
    }

    /** Holds the keys of all values in the range. */
    Range keysOf(Range values) {
        return values;
    }

    /** The next index with another text. */
    long next(long index) {
        return index + 1;
    }

    @Override
    public @Nullable List<String> texts(Domain domain, int count) {
        Set<String> texts = new LinkedHashSet<>();
        if (isSorted()) {
            for (int i = 0; i < domain.ranges().size() && texts.size() < count; i++) {
                collect(keysOf(domain.ranges().get(i)), domain, count, texts);
            }
        } else if (domain.isDiscrete()) {
            domain.ranges().stream()
                    .map(range -> ((Bytes) Objects.requireNonNull(range.low())).toString())
                    .filter(text -> valueOf(text) != null)
                    .limit(count)
                    .forEach(texts::add);
        } else if (Long.compareUnsigned(last(), SMALL) < 0) {
            collect(Range.ALL, domain, count, texts);
        } else {
            return null;
        }
        return new ArrayList<>(texts);
    }

    private void collect(Range keys, Domain domain, int count, Set<String> texts) {
        long index = firstReaching(keys);
        while (texts.size() < count && !isPast(index, keys)) {
            String text = text(index);
            if (domain.contains(Objects.requireNonNull(valueOf(text)))) {
                texts.add(text);
            }
            if (index == last()) {
                return;
            }
            index = next(index);
        }
    }

    /** The first index whose key is not below the range, or else the last. */
    private long firstReaching(Range keys) {
        Object bound = keys.low();
        long low = 0;
        long high = last();
        while (bound != null && low != high) {
            long middle = low + ((high - low) >>> 1);
            int order = Values.compare(key(middle), bound);
            if (order < 0 || (order == 0 && !keys.lowIncluded())) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isPast(long index, Range keys) {
        if (Long.compareUnsigned(index, last()) > 0) {
            return true;
        }
        int order = keys.high() == null ? -1 : Values.compare(key(index), keys.high());
        return order > 0 || (order == 0 && !keys.highIncluded());
    }
}
