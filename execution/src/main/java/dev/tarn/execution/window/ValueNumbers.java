package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.plan.WindowCall;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers the values of an aggregate's arguments, for the rows near one moving place. */
final class ValueNumbers {
    /** For a row that the aggregate leaves out, because of its FILTER or a NULL. */
    static final int SKIPPED = -1;

    private static final int BLOCK_ROWS = 1024;

    private final OperandBatches operands;
    private final int[] arguments;
    private final RowCursor cursor;
    private final int[] slots = new int[BLOCK_ROWS];
    private final int[] numbers = new int[Batch.CAPACITY];
    private @Nullable GroupTable numberedBy;
    private long first;
    private long end;

    ValueNumbers(WindowCall call, WindowRows rows, Arena scratch) {
        this.operands = new OperandBatches(call, scratch);
        this.arguments = IntStream.range(0, call.arguments().size()).toArray();
        this.cursor = rows.newCursor(scratch);
    }

    int of(long row, GroupTable table) {
        if (row < first || row >= end || table != numberedBy) {
            numberBlock(row, table);
        }
        return numbers[(int) (row - first)];
    }

    private void numberBlock(long row, GroupTable table) {
        int slot = cursor.seek(row);
        int firstSlot = slot - slot % BLOCK_ROWS;
        first = row - slot % BLOCK_ROWS;
        end = Math.min(first + BLOCK_ROWS, cursor.pageEnd());
        numberedBy = table;
        int count = (int) (end - first);
        Arrays.setAll(slots, i -> firstSlot + i);
        Batch batch = operands.read(cursor, slots, count);
        table.add(batch.project(arguments), numbers);
        for (int column = 0; column < batch.columnCount(); column++) {
            Vector vector = batch.column(column);
            boolean isFilter = column == arguments.length;
            for (int i = 0; i < count && (isFilter || vector.mayHaveNulls()); i++) {
                if (vector.isNull(i) || (isFilter && vector.values().getLong(vector.slot(i)) == 0)) {
                    numbers[i] = SKIPPED;
                }
            }
        }
    }
}
