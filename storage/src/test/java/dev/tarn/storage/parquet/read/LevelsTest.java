package dev.tarn.storage.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import org.junit.jupiter.api.Test;

class LevelsTest {
    /** No writer at hand still uses this encoding. */
    @Test
    void readsDeprecatedLevelsFromTheHighestBit() {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            long stored = arena.newBuffer().reserve(2);
            Memory.copy(new byte[] {(byte) 0b1100_0001, 0b0111_1111}, 0, stored, 2);
            Levels levels = new Levels(arena.newBuffer());
            assertThat(levels.open(
                            HybridDecoder.ofReversedBits(new ByteSource(stored, 2), 1, 10, arena.newBuffer()), 1, 10))
                    .isEqualTo(4);

            Picks values = levels.valuesOf(new Picks(new int[] {1, 2, 8, 9}, 0, 4, 0));
            int[] ids = {values.get(0), values.get(1), 0, 0};
            levels.spread(ids, 0, -1);
            assertThat(ids).containsExactly(1, -1, -1, 3);

            HybridDecoder.ofReversedBits(new ByteSource(stored, 2), 3, 4, arena.newBuffer())
                    .readRange(0, 4, ids, 0);
            assertThat(ids).containsExactly(0b110, 0b000, 0b010, 0b111);
        }
    }
}
