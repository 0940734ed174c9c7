package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code first_value}, {@code last_value} and {@code nth_value}. */
final class FrameValue implements Evaluator {
    private static final long NONE = -1;

    private final boolean fromEnd;
    private final Frames frames;
    private final @Nullable Marks nonNulls;
    private final ValueCursor values;
    private final ValueCursor positions;

    FrameValue(WindowCall call, boolean fromEnd, WindowRows rows, Arena scratch) {
        List<Expression> arguments = call.arguments();
        this.fromEnd = fromEnd;
        this.frames = new Frames(call, rows, scratch);
        this.nonNulls = call.ignoreNulls() ? rows.nonNulls(arguments.get(0)) : null;
        this.values = rows.newCursor(arguments.get(0), scratch);
        this.positions = rows.newCursor(arguments.size() > 1 ? arguments.get(1) : Neighbour.ONE, scratch);
    }

    @Override
    public void evaluate(long first, int count, FlatVector results) {
        Spans[] pieces = frames.of(first, count);
        for (int i = 0; i < count; i++) {
            long row = positions.at(first + i).isNull() ? NONE : find(pieces, i, positions.asLong());
            if (row == NONE) {
                results.setNull(i);
            } else {
                values.at(row).copyTo(results, i);
            }
        }
    }

    private long find(Spans[] pieces, int i, long position) {
        if (position <= 0) {
            throw WindowFunction.invalid("The position of nth_value", "1 or more, not " + position);
        }
        long skipped = position - 1;
        for (int p = 0; p < pieces.length; p++) {
            Spans piece = pieces[fromEnd ? pieces.length - 1 - p : p];
            long from = valuesBefore(piece.starts[i]);
            long to = valuesBefore(piece.ends[i]);
            if (skipped < to - from) {
                long index = fromEnd ? to - 1 - skipped : from + skipped;
                return nonNulls == null ? index : nonNulls.find(index);
            }
            skipped -= to - from;
        }
        return NONE;
    }

    private long valuesBefore(long row) {
        return nonNulls == null ? row : nonNulls.countBefore(row);
    }
}
