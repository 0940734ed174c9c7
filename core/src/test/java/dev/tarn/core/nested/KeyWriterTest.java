package dev.tarn.core.nested;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.FlatVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyWriterTest {
    private static final Type TYPE = Type.array(
            Type.row(List.of(Type.BIGINT, Type.DOUBLE, Type.BINARY, Type.decimal(38, 0), Type.array(Type.BINARY))));

    private final Random random = new Random(1);

    @Test
    void keysOrderAsTheirValuesDoAndReadBack() {
        List<Bytes> values =
                IntStream.range(0, 150).mapToObj(i -> (Bytes) randomValue(TYPE)).toList();
        List<Bytes> keys = new ArrayList<>();
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            FlatVector slot = new FlatVector(TYPE, arena);
            KeyWriter writer = new KeyWriter();
            Packer packer = new Packer(arena);
            for (Bytes value : values) {
                slot.reset(1).set(0, value);
                byte[] key = Arrays.copyOf(writer.write(TYPE, slot.address(0), slot.length(0)), writer.length());
                keys.add(Bytes.wrap(key));
                packer.begin();
                KeyReader.read(TYPE, ByteBuffer.wrap(key), packer);
                packer.finish(slot, 0);
                assertThat(compare(TYPE, slot.get(0), value)).isZero();
            }
        }
        for (int i = 0; i < values.size(); i++) {
            for (int j = 0; j < i; j++) {
                assertThat(Integer.signum(keys.get(i).compareTo(keys.get(j))))
                        .isEqualTo(Integer.signum(compare(TYPE, values.get(i), values.get(j))));
            }
        }
    }

    private static int compare(Type type, Object left, Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (!type.isNested()) {
            return Values.compare(left, right);
        }
        List<Object> first = NestedValues.unpack(type, left);
        List<Object> second = NestedValues.unpack(type, right);
        return IntStream.range(0, Math.min(first.size(), second.size()))
                .map(i -> compare(type.itemType(i), first.get(i), second.get(i)))
                .filter(order -> order != 0)
                .findFirst()
                .orElse(first.size() - second.size());
    }

    private Object randomValue(Type type) {
        if (type.isNested()) {
            int count = type.kind() == Kind.ARRAY
                    ? random.nextInt(3)
                    : type.children().size();
            return NestedValues.pack(
                    type,
                    IntStream.range(0, count)
                            .mapToObj(i -> random.nextInt(6) == 0 ? null : randomValue(type.itemType(i)))
                            .toList());
        }
        List<?> choices = switch (type.layout()) {
            case LONG -> List.of(Long.MIN_VALUE, 1L);
            case DOUBLE -> List.of(-0.0, 0.0, Double.NaN, -1.5);
            case INT128 -> List.of(BigInteger.TEN.pow(30).negate(), BigInteger.ONE.shiftLeft(63), BigInteger.ONE);
            case BYTES -> List.of(Bytes.of(""), Bytes.of("\0"), Bytes.of("\0\1"), Bytes.of("é"));
        };
        return choices.get(random.nextInt(choices.size()));
    }
}
