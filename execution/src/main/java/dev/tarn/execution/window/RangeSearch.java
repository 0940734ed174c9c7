package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.SortKey;

/** Finds the edges of RANGE frames with an offset. Each search starts from the last one's outcome, in doubling steps. */
final class RangeSearch {
    private final SortKey order;
    private final boolean isEnd;
    private final boolean following;
    private final ValueCursor ownKeys;
    private final ValueCursor targets;
    private final ValueCursor keys;
    private long last;

    RangeSearch(Frame.Bound bound, boolean isEnd, SortKey order, WindowRows rows, Arena scratch) {
        this.order = order;
        this.isEnd = isEnd;
        this.following = bound.edge() == Frame.Edge.FOLLOWING;
        this.ownKeys = rows.newCursor(bound.key(), scratch);
        this.targets = rows.newCursor(bound.movedKey(), scratch);
        this.keys = rows.newCursor(bound.key(), scratch);
    }

    /** The edges come as those of the rows' peers, and stay so where the key is NULL. */
    void move(long first, int count, Spans partitions, long[] edges) {
        for (int i = 0; i < count; i++) {
            if (!ownKeys.at(first + i).isNull()) {
                targets.at(first + i);
                last = search(partitions.starts[i], partitions.ends[i]);
                edges[i] = last;
            }
        }
    }

    /** The first row that is not before the edge. */
    private long search(long start, long end) {
        long low = FrameEdge.clamp(last, start, end);
        long high = low;
        for (long step = 1; high < end && isBeforeEdge(high); step *= 2) {
            low = high + 1;
            high = Math.min(high + step, end);
        }
        for (long step = 1; low > start && !isBeforeEdge(low - 1); step *= 2) {
            high = low - 1;
            low = Math.max(low - step, start);
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (isBeforeEdge(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBeforeEdge(long row) {
        if (keys.at(row).isNull()) {
            return order.nullsFirst();
        }
        if (targets.isNull()) {
            return following;
        }
        int comparison = order.descending() ? targets.compareTo(keys) : keys.compareTo(targets);
        return isEnd ? comparison <= 0 : comparison < 0;
    }
}
