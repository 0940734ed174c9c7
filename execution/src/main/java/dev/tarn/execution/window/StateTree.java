package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.aggregate.FrameStates;
import dev.tarn.execution.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate's states for aligned blocks of rows, and for blocks of those, so that a long stretch is a few states and
 * its two ends. There is a bounded number of them however many the rows. Once made, any thread may read it.
 */
final class StateTree {
    private static final int FAN_OUT = 8;
    private static final int LEAST_LEAF_ROWS = 64;
    private static final int MOST_LEAVES = 1 << 16;

    private final long leafRows;
    private final FrameStates states;

    /** The number of each level's first state, from the leaves up. */
    private final List<Integer> levels = new ArrayList<>(List.of(0));

    StateTree(WindowCall call, WindowRows rows, Arena arena) {
        this.leafRows = leafRows(rows.count());
        StateFeed feed = new StateFeed(call, rows, arena);
        int width = (int) (rows.count() / leafRows);
        for (int leaf = 0; leaf < width; leaf++) {
            feed.add(feed.newState(), leaf * leafRows, (leaf + 1) * leafRows);
        }
        Merges merges = new Merges();
        for (int first = 0; width >= FAN_OUT; width /= FAN_OUT) {
            for (int node = 0; node < width / FAN_OUT; node++) {
                int parent = feed.newState();
                for (int child = 0; child < FAN_OUT; child++) {
                    merges.add(first + node * FAN_OUT + child, parent);
                }
            }
            first += width;
            levels.add(first);
        }
        this.states = feed.flush();
        merges.apply(states, states);
    }

    static long leafRows(long rowCount) {
        return Math.max(LEAST_LEAF_ROWS, rowCount / MOST_LEAVES);
    }

    FrameStates states() {
        return states;
    }

    /** Adds a stretch of two leaves or more to a state: its ends as rows, and the rest as merges from the tree. */
    void add(int state, long from, long to, StateFeed feed, Merges merges) {
        int low = (int) ((from + leafRows - 1) / leafRows);
        int high = (int) (to / leafRows);
        feed.add(state, from, low * leafRows);
        feed.add(state, high * leafRows, to);
        for (int level = 0; low < high; level++, low /= FAN_OUT, high /= FAN_OUT) {
            int first = levels.get(level);
            while (low < high && low % FAN_OUT != 0) {
                merges.add(first + low++, state);
            }
            while (low < high && high % FAN_OUT != 0) {
                merges.add(first + --high, state);
            }
        }
    }
}
