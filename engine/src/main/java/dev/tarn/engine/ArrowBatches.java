package dev.tarn.engine;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.vector.Batch;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The rows of a {@link Result} in Arrow's standard types, a batch at a time. It is a class apart so that Arrow's
 * vectors are loaded only by a program that asks for them.
 *
 * <pre>{@code
 * try (ArrowBatches batches = ArrowBatches.of(session.execute(sql), allocator)) {
 *     while (batches.loadNext()) {
 *         use(batches.root());
 *     }
 * }
 * }</pre>
 */
public final class ArrowBatches implements AutoCloseable {
    private final Result result;
    private final VectorSchemaRoot root;

    private ArrowBatches(Result result, VectorSchemaRoot root) {
        this.result = result;
        this.root = root;
    }

    /** Takes over the result, and closes it when it is closed. */
    public static ArrowBatches of(Result result, BufferAllocator allocator) {
        List<Field> fields = result.columns().stream()
                .map(column -> ArrowColumns.field(column, result.zone()))
                .toList();
        return new ArrowBatches(result, VectorSchemaRoot.create(new Schema(fields), allocator));
    }

    /** Always the same instance, which {@link #loadNext} fills anew. */
    public VectorSchemaRoot root() {
        return root;
    }

    /** Returns false, and leaves the root empty, after the last rows. */
    public boolean loadNext() {
        Batch batch = result.nextBatch();
        root.clear();
        if (batch == null) {
            return false;
        }
        try (Arena scratch = new Arena(MemoryBudget.unlimited())) {
            for (int i = 0; i < batch.columnCount(); i++) {
                new ArrowColumns(result.columns().get(i).type(), root.getVector(i), scratch)
                        .copy(batch.column(i), batch.rowCount());
            }
        }
        result.releaseBatch();
        root.setRowCount(batch.rowCount());
        return true;
    }

    @Override
    public void close() {
        result.close();
        root.close();
    }
}
