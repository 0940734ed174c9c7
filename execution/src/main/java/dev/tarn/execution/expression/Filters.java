package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.function.kernel.Selector;
import java.util.List;

/** The filters that keep no state. */
final class Filters {
    private Filters() {}

    /** AND. Each term sees the rows that all earlier ones passed. */
    record All(List<Filter> terms) implements Filter {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            int found = terms.get(0).select(batch, rows, count, selected);
            for (int i = 1; i < terms.size() && found > 0; i++) {
                found = terms.get(i).select(batch, selected, found, selected);
            }
            return found;
        }
    }

    record Tested(Selector selector, List<Node> operands) implements Filter {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            return selector.select(CallNode.evaluateAll(operands, batch, rows, count), rows, count, selected);
        }
    }

    /** IS NULL, or IS NOT NULL. */
    record Nulls(Node value, boolean wanted) implements Filter {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            Vector vector = value.evaluate(batch, rows, count);
            if (!vector.mayHaveNulls()) {
                return allOrNone(!wanted, rows, count, selected);
            }
            FlatVector values = vector.values();
            int[] slots = Vectors.slotsOf(vector);
            int found = 0;
            for (int i = 0; i < count; i++) {
                selected[found] = rows[i];
                found += values.isNull(slots[i]) == wanted ? 1 : 0;
            }
            return found;
        }
    }

    static int allOrNone(boolean all, int[] rows, int count, int[] selected) {
        int found = all ? count : 0;
        System.arraycopy(rows, 0, selected, 0, found);
        return found;
    }
}
