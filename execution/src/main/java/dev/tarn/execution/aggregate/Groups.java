package dev.tarn.execution.aggregate;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import java.util.Arrays;

/** The group of each row of a batch. Reused. */
final class Groups {
    private final int[] ids = new int[Batch.CAPACITY];
    private boolean single;

    /** For the caller to fill with each row's group. */
    int[] beginMany() {
        single = false;
        return ids;
    }

    void setSingle(int group) {
        if (!single || ids[0] != group) {
            Arrays.fill(ids, group);
            single = true;
        }
    }

    /** Takes the groups of some rows of another batch. */
    void setSelected(Groups all, Selection selection) {
        if (all.single) {
            setSingle(all.ids[0]);
            return;
        }
        single = false;
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            ids[i] = all.ids[rows[i]];
        }
    }

    /** Whether all rows are in one group, so that a loop can keep its state in a register. */
    boolean isSingle() {
        return single;
    }

    int[] ids() {
        return ids;
    }
}
