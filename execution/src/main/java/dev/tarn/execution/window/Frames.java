package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.WindowCall;

/** Finds the frames of a batch of rows. */
final class Frames {
    private final WindowCall call;
    private final WindowRows rows;
    private final FrameEdge start;
    private final FrameEdge end;
    private final Spans partitions = new Spans();
    private final Spans frames = new Spans();
    private final Spans[] pieces;

    Frames(WindowCall call, WindowRows rows, Arena scratch) {
        this.call = call;
        this.rows = rows;
        this.start = new FrameEdge(call, false, rows, scratch);
        this.end = new FrameEdge(call, true, rows, scratch);
        this.pieces = switch (call.frame().exclusion()) {
            case NO_OTHERS -> new Spans[] {frames};
            case CURRENT_ROW, GROUP -> new Spans[] {new Spans(), new Spans()};
            case TIES -> new Spans[] {new Spans(), new Spans(), new Spans()};
        };
    }

    int pieceCount() {
        return pieces.length;
    }

    /** The pieces that EXCLUDE leaves of each frame, in order. One may be empty, but never ends before it starts. */
    Spans[] of(long first, int count) {
        partitions.between(rows.starts(call.partitionKeys()), first, count);
        start.find(first, count, partitions, frames.starts);
        end.find(first, count, partitions, frames.ends);
        for (int i = 0; i < count; i++) {
            frames.ends[i] = Math.max(frames.starts[i], frames.ends[i]);
        }
        if (pieces.length > 1) {
            exclude(first, count);
        }
        return pieces;
    }

    private void exclude(long first, int count) {
        Spans before = pieces[0];
        Spans after = pieces[pieces.length - 1];
        boolean wholeGroup = call.frame().exclusion() != Frame.Exclusion.CURRENT_ROW;
        if (wholeGroup) {
            Marks peers = rows.starts(call.peerKeys());
            peers.fillStarts(first, count, before.ends);
            peers.fillEnds(first, count, after.starts);
        }
        for (int i = 0; i < count; i++) {
            long row = first + i;
            cut(before, i, frames.starts[i], wholeGroup ? before.ends[i] : row);
            cut(after, i, wholeGroup ? after.starts[i] : row + 1, frames.ends[i]);
            if (call.frame().exclusion() == Frame.Exclusion.TIES) {
                cut(pieces[1], i, row, row + 1);
            }
        }
    }

    private void cut(Spans piece, int i, long from, long to) {
        piece.starts[i] = FrameEdge.clamp(from, frames.starts[i], frames.ends[i]);
        piece.ends[i] = FrameEdge.clamp(to, piece.starts[i], frames.ends[i]);
    }
}
