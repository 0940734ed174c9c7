package dev.tarn.execution.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowStoreTest {
    /** Workers share a store, and go on appending until they learn that one of them has failed. */
    @Test
    void staysWithinItsBuffersWhicheverAllocationIsRefused() {
        for (long limit = 32_000; limit < 34_000; limit += 50) {
            try (Arena input = new Arena(MemoryBudget.unlimited());
                    Arena arena = new Arena(new MemoryBudget(limit))) {
                Batch nulls = new Batch(Batch.CAPACITY, ConstantVector.of(Type.BIGINT, null, input));
                RowStore store = new RowStore(List.of(Type.BIGINT), arena);
                store.append(nulls.firstRows(1));
                for (int attempt = 0; attempt < 5; attempt++) {
                    try {
                        store.append(nulls);
                    } catch (TarnException refused) {
                        assertThat(refused.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
                    }
                }
                assertThat(store.column(0).isNull(store.rowCount() - 1)).isTrue();
            }
        }
    }

    @Test
    void refusesMoreRowsThanItCanNumber() {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            RowStore store = new RowStore(List.of(), arena);
            assertThatThrownBy(() -> {
                        for (long rows = 0; rows <= Integer.MAX_VALUE; rows += Batch.CAPACITY) {
                            store.append(new Batch(Batch.CAPACITY));
                        }
                    })
                    .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED);
        }
    }
}
