package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The number of each stored row's partition, found by hashing, and how many there are. */
@SuppressWarnings("ArrayRecordComponent")
record PartitionNumbers(int[] ofRow, int count) {
    /** What is left of memory must allow this much for each partition, for what the caller keeps of them. */
    private static final long BYTES_FOR_EACH = 256;

    /** Null if there are more than {@code most}, or too many for the memory. The arena is charged for the numbers. */
    static @Nullable PartitionNumbers of(
            RowStore store, List<SortKey> keys, int most, QueryContext context, Arena arena) {
        arena.charge((long) Integer.BYTES * store.rowCount());
        int[] numbers = new int[store.rowCount()];
        if (keys.isEmpty()) {
            return new PartitionNumbers(numbers, Math.min(numbers.length, 1));
        }
        int[] columns = keys.stream().mapToInt(SortKey::column).toArray();
        List<Type> types =
                keys.stream().map(key -> store.column(key.column()).type()).toList();
        MemoryBudget memory = context.memory();
        try (Arena scratch = new Arena(memory)) {
            GroupTable table = new GroupTable(types, context.cancellation(), scratch);
            RowStore.Reader reader = store.newReader(columns, scratch);
            int[] ids = new int[Batch.CAPACITY];
            for (int first = 0; first < numbers.length; first += Batch.CAPACITY) {
                context.cancellation().check();
                int count = Math.min(Batch.CAPACITY, numbers.length - first);
                table.add(reader.readRange(first, count), ids);
                System.arraycopy(ids, 0, numbers, first, count);
                if (table.size() > most
                        || 2 * scratch.size() + BYTES_FOR_EACH * table.size() > memory.limit() - memory.used()) {
                    return null;
                }
            }
            return new PartitionNumbers(numbers, table.size());
        }
    }
}
