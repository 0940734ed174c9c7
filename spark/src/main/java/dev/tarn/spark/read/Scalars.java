package dev.tarn.spark.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads single values with Tarn's parsers, since Spark's accept other spellings and mean other things by some. */
final class Scalars implements AutoCloseable {
    @FunctionalInterface
    interface Reader {
        /** Spark's value, or null if the text spells none of the type. */
        @Nullable
        Object read(byte[] text);
    }

    private final Arena arena = new Arena(MemoryBudget.unlimited());
    private final Buffer buffer = arena.newBuffer();

    /** @param parser null for VARCHAR */
    Reader reader(Type type, @Nullable ValueParser parser) {
        if (parser == null) {
            return UTF8String::fromBytes;
        }
        FlatVector slot = new FlatVector(type, arena);
        return text -> {
            long address = buffer.reserve(text.length);
            Memory.copy(text, 0, address, text.length);
            return parser.parse(address, text.length, slot.reset(1), 0) ? SparkTypes.toSpark(type, slot.get(0)) : null;
        };
    }

    @Override
    public void close() {
        arena.close();
    }
}
