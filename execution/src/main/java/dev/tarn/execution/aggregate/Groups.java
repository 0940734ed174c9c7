package dev.tarn.execution.aggregate;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import java.util.Arrays;

/** The group of each row of a batch. Reused. */
final class Groups {
    private static final int MOST_SORTED_GROUPS = 32;
    /** The extra keeps the lists of different groups out of the same sets of the cache. */
    private static final int LIST_LENGTH = Batch.CAPACITY + 16;

    private final int[] ids = new int[Batch.CAPACITY];
    private final int[] listEnds = new int[MOST_SORTED_GROUPS];
    private int[] lists = new int[0];
    private int sortedGroups;
    private boolean single;

    /** For the caller to fill with each row's group. */
    int[] beginMany() {
        single = false;
        sortedGroups = 0;
        return ids;
    }

    void setSingle(int group) {
        sortedGroups = 0;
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
        beginMany();
        int[] rows = selection.rows();
        for (int i = 0; i < selection.count(); i++) {
            ids[i] = all.ids[rows[i]];
        }
    }

    /** Whether all rows are in one group, so that a loop can keep its state in a register. */
    boolean isSingle() {
        return single;
    }

    /** Also lists the rows of each group, if there are so few groups that those lists are long. */
    void sortIfFew(int rowCount, int groupCount) {
        if (groupCount > MOST_SORTED_GROUPS || rowCount < 16 * groupCount) {
            return;
        }
        if (lists.length < groupCount * LIST_LENGTH) {
            lists = new int[groupCount * LIST_LENGTH];
        }
        int[] listed = lists;
        Arrays.setAll(listEnds, Groups::listStart);
        for (int row = 0; row < rowCount; row++) {
            listed[listEnds[ids[row]]++] = row;
        }
        sortedGroups = groupCount;
    }

    /** Groups below this number have their rows in {@link #lists}, for a loop to keep its state in a register; or 0. */
    int sortedGroups() {
        return sortedGroups;
    }

    int[] lists() {
        return lists;
    }

    static int listStart(int group) {
        return group * LIST_LENGTH;
    }

    int listEnd(int group) {
        return listEnds[group];
    }

    int[] ids() {
        return ids;
    }
}
