package dev.tarn.storage.parquet.read;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Selection;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.metadata.ChunkStatistics;
import dev.tarn.storage.parquet.metadata.Leaf;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns statistics into a domain that certainly holds a chunk's values. Bounds are decoded just as values are. */
final class Bounds {
    private static final Picks FIRST = new Picks(Selection.identity(), 0, 1, 0);
    private static final Range NAN = Range.equalTo(Double.NaN);

    private final Buffer stored;
    private final ValueReader decoded;

    Bounds(Type type, Arena arena) {
        this.stored = arena.newBuffer();
        this.decoded = new ValueReader(type, arena);
    }

    Domain of(ChunkStatistics statistics, Binding binding) {
        if (statistics.hasOnlyNulls()) {
            return Domain.ONLY_NULL;
        }
        Range range = range(statistics, binding);
        return new Domain(statistics.mayHaveNaN() ? List.of(range, NAN) : List.of(range), statistics.mayHaveNulls());
    }

    private Range range(ChunkStatistics statistics, Binding binding) {
        Object low = decode(statistics.minimum(), binding);
        Object high = decode(statistics.maximum(), binding);
        if (low == null || high == null || Values.compare(low, high) > 0) {
            return Range.ALL;
        }
        if (high instanceof Bytes prefix && !statistics.maximumIsExact()) {
            return new Range(low, true, afterAllWith(prefix), false);
        }
        return Range.between(low, high);
    }

    /** Null if the bound is missing or of no use. */
    private @Nullable Object decode(byte @Nullable [] bound, Binding binding) {
        Leaf leaf = binding.leaf();
        if (bound == null) {
            return null;
        }
        if (leaf.form() == Leaf.Form.DIRECT && leaf.type().layout() == Layout.BYTES) {
            return Bytes.wrap(bound);
        }
        boolean ofAnyLength = leaf.physical() == org.apache.parquet.format.Type.BYTE_ARRAY;
        if (ofAnyLength ? bound.length == 0 : bound.length != Math.max(leaf.valueBytes(), 1)) {
            return null;
        }
        long address = stored.reserve(4L + bound.length);
        Memory.putInt(address, bound.length);
        Memory.copy(bound, 0, address + 4, bound.length);
        ByteSource plain = new ByteSource(address, 4L + bound.length);
        plain.take(ofAnyLength ? 0 : 4);
        decoded.reset(1);
        try {
            decoded.read(new PlainValues(plain, 1, leaf), FIRST, binding.conversion(), 0);
        } catch (ArithmeticException doesNotFit) {
            return null;
        }
        Object value = decoded.vector().get(0);
        return value instanceof Double number && number.isNaN() ? null : value;
    }

    /** The least string above all that begin with the prefix, or null if there is none. */
    private static @Nullable Bytes afterAllWith(Bytes prefix) {
        for (int length = prefix.length(); length > 0; length--) {
            if (prefix.array()[length - 1] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix.array(), length);
                next[length - 1]++;
                return Bytes.wrap(next);
            }
        }
        return null;
    }
}
