package dev.tarn.execution.operator;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.RowPicker;
import java.util.BitSet;
import java.util.List;

/** Passes each distinct row once, over all the pipelines that it is part of. For one thread at a time. */
public final class UnseenRows implements Operator {
    private final List<Type> types;
    private final GroupTable table;
    private final BitSet passed = new BitSet();
    private final int[] groups = new int[Batch.CAPACITY];

    public UnseenRows(List<Type> types, QueryContext context, Arena arena) {
        this.types = types;
        this.table = new GroupTable(types, context.cancellation(), arena);
    }

    @Override
    public BatchConsumer newConsumer(BatchConsumer next, Arena scratch) {
        RowPicker picker = new RowPicker(types, scratch);
        Selection unseen = new Selection();
        return batch -> {
            table.add(batch, groups);
            int[] rows = unseen.buffer();
            int count = 0;
            for (int row = 0; row < batch.rowCount(); row++) {
                if (!passed.get(groups[row])) {
                    passed.set(groups[row]);
                    rows[count++] = row;
                }
            }
            unseen.setCount(count);
            picker.pass(batch, unseen, next);
        };
    }
}
