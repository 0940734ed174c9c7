package dev.tarn.execution.window;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.aggregate.FrameStates;
import dev.tarn.execution.plan.WindowCall;

/** An aggregate's states, and the stretches of rows that wait to be added to them a batch at a time. */
final class StateFeed {
    private final WindowCall call;
    private final Cancellation cancellation;
    private final Arena stateArena;
    private final RowCursor cursor;
    private final OperandBatches operands;
    private final int[] slots = new int[Batch.CAPACITY];
    private final int[] targets = new int[Batch.CAPACITY];
    private int waiting;
    private FrameStates states;
    private int stateCount;

    StateFeed(WindowCall call, WindowRows rows, Arena scratch) {
        this.call = call;
        this.cancellation = rows.cancellation();
        this.stateArena = rows.newArena();
        this.cursor = rows.newCursor(scratch);
        this.operands = new OperandBatches(call, scratch);
        this.states = new FrameStates(call, cancellation, stateArena);
    }

    /** Drops all states, and frees their memory. */
    void clear() {
        stateArena.close();
        states = new FrameStates(call, cancellation, stateArena);
        stateCount = 0;
        waiting = 0;
    }

    /** The number of a state that has no rows yet. */
    int newState() {
        return stateCount++;
    }

    void add(int state, long from, long to) {
        for (long row = from; row < to; ) {
            if (waiting == Batch.CAPACITY || !cursor.holds(row)) {
                flush();
            }
            int slot = cursor.seek(row);
            int count = (int) Math.min(Math.min(to, cursor.pageEnd()) - row, Batch.CAPACITY - waiting);
            for (int i = 0; i < count; i++) {
                slots[waiting + i] = slot + i;
                targets[waiting + i] = state;
            }
            waiting += count;
            row += count;
        }
    }

    /** The states, with all rows added. */
    FrameStates flush() {
        cancellation.check();
        states.grow(stateCount);
        if (waiting > 0) {
            states.add(targets, operands.read(cursor, slots, waiting));
            waiting = 0;
        }
        return states;
    }
}
