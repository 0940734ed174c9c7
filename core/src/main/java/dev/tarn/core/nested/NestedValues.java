package dev.tarn.core.nested;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Int128;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A single nested value, which is {@link Bytes}, to its items as single values and back. Not for inner loops. */
public final class NestedValues {
    private NestedValues() {}

    /** A map's keys and values come in turn. */
    public static List<@Nullable Object> unpack(Type type, Object value) {
        ByteBuffer bytes = ByteBuffer.wrap(((Bytes) value).array()).order(ByteOrder.LITTLE_ENDIAN);
        int count = bytes.getInt(bytes.limit() - Packed.COUNT_BYTES);
        int nulls = bytes.limit() - Packed.COUNT_BYTES - count;
        List<@Nullable Object> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            long word = bytes.getLong(nulls - 8 * (count - i));
            items.add(bytes.get(nulls + i) != 0 ? null : item(type.itemType(i), word, bytes));
        }
        return items;
    }

    public static Bytes pack(Type type, List<? extends @Nullable Object> items) {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            Packer packer = new Packer(arena);
            FlatVector[] slots = type.children().stream()
                    .map(child -> new FlatVector(child.type(), arena))
                    .toArray(FlatVector[]::new);
            packer.begin();
            for (int i = 0; i < items.size(); i++) {
                FlatVector slot = slots[i % slots.length].reset(1);
                slot.set(0, items.get(i));
                packer.add(slot, 0);
            }
            FlatVector packed = new FlatVector(type, arena).reset(1);
            packer.finish(packed, 0);
            return (Bytes) Objects.requireNonNull(packed.get(0));
        }
    }

    private static Object item(Type type, long word, ByteBuffer bytes) {
        int offset = (int) (word >>> 32);
        return switch (type.layout()) {
            case LONG -> Long.valueOf(word);
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(word));
            case INT128 -> Int128.toBigInteger(bytes.getLong(offset), bytes.getLong(offset + 8));
            case BYTES -> {
                byte[] item = new byte[(int) word];
                bytes.get(offset, item);
                yield Bytes.wrap(item);
            }
        };
    }
}
