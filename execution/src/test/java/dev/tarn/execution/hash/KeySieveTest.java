package dev.tarn.execution.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeySieveTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void passesAllItsValuesAndFewOthers(boolean bloom) {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            KeySieve sieve = bloom ? new KeyBloom(4000, arena) : new KeyBitmap(-6000, 12_000, arena);
            FlatVector added = new FlatVector(Type.BIGINT, arena).reset(4000);
            FlatVector others = new FlatVector(Type.BIGINT, arena).reset(4000);
            for (int row = 0; row < 4000; row++) {
                added.setLong(row, 3L * row - 6000);
                others.setLong(row, 6L * row - 12_001);
            }
            others.setLong(0, Long.MIN_VALUE);
            others.setLong(1, Long.MAX_VALUE);
            others.setLong(2, 0);
            others.setNull(2);
            sieve.add(added, 4000);
            Selection passed = new Selection();

            sieve.select(added, 4000, passed);
            assertThat(passed.count()).isEqualTo(4000);
            sieve.select(others, 4000, passed);
            assertThat(passed.count()).isLessThanOrEqualTo(bloom ? 100 : 0);
        }
    }
}
