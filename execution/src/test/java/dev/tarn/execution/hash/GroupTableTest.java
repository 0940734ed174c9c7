package dev.tarn.execution.hash;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupTableTest {
    @Test
    void growingTheIndexHeedsACancel() {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            Cancellation cancellation = new Cancellation();
            GroupTable table = new GroupTable(List.of(Type.BIGINT), cancellation, arena);
            table.add(new Batch(1, ConstantVector.of(Type.BIGINT, 1L, arena)), new int[1]);
            Batch farKey = new Batch(1, ConstantVector.of(Type.BIGINT, Long.MIN_VALUE, arena));
            cancellation.cancel();

            assertThatThrownBy(() -> table.add(farKey, new int[1]))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);
        }
    }
}
