package dev.tarn.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ArenaTest {
    private final MemoryBudget budget = new MemoryBudget(1 << 20);

    @Test
    void closingGivesEverythingBack() {
        try (Arena arena = new Arena(budget)) {
            arena.newBuffer().reserve(1000);
            arena.charge(500);
            assertThat(budget.used()).isEqualTo(1500 + Buffer.PADDING);
        }
        assertThat(budget.used()).isZero();
    }

    @Test
    void refusesToPassTheLimit() {
        try (Arena arena = new Arena(budget)) {
            assertThatThrownBy(() -> arena.newBuffer().reserve(2 << 20)).hasMessageContaining("memory_limit");
            assertThat(budget.used()).isZero();
        }
    }

    @Test
    void growingKeepsTheContent() {
        try (Arena arena = new Arena(budget)) {
            Buffer buffer = arena.newBuffer();
            Memory.putLong(buffer.reserve(8), 42);
            assertThat(Memory.asByteBuffer(buffer.grow(5000, 8), 8).getLong()).isEqualTo(42);
        }
    }

    @Test
    void assertionsCatchStrayAccess() {
        long address;
        try (Arena arena = new Arena(budget)) {
            address = arena.newBuffer().reserve(8);
            assertThatThrownBy(() -> Memory.getLong(address + Buffer.PADDING + 1))
                    .isInstanceOf(AssertionError.class);
        }
        assertThatThrownBy(() -> Memory.getLong(address)).isInstanceOf(AssertionError.class);
    }
}
