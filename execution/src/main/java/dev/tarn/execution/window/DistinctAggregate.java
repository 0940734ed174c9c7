package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.execution.aggregate.FrameStates;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.WindowCall;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An aggregate with DISTINCT whose states are small. Values are counted as rows enter and leave the frame, which tells
 * for which stretch of a batch's frames each is present. It is added to the few nodes that cover that stretch in a tree
 * over the batch, and each frame's result is what lies on its way to the root.
 */
final class DistinctAggregate implements Evaluator {
    /** Values that have left the frame are forgotten once there are this many more of them than it has rows. */
    private static final int MOST_STALE_VALUES = 1 << 14;

    private final List<Type> types;
    private final WindowCall plain;
    private final boolean onlyCounts;
    private final WindowRows rows;
    private final Frames frames;
    private final Arena valueArena;
    private final Arena stateArena;
    private final List<Piece> held;
    private final int[] waitingValues = new int[Batch.CAPACITY];
    private final int[] waitingNodes = new int[Batch.CAPACITY];
    private final Merges merges = new Merges();
    private GroupTable values;
    private GroupTable.KeyReader reader;
    private Multiset present;
    private FrameStates nodes;
    private int waiting;

    DistinctAggregate(WindowCall call, WindowRows rows, Arena scratch) {
        this.types = call.arguments().stream().map(Expression::type).toList();
        this.plain = new WindowCall(
                call.function(), call.arguments(), false, Optional.empty(), false, 0, 0, Frame.DEFAULT, call.type());
        this.onlyCounts = call.function().equals("count");
        this.rows = rows;
        this.frames = new Frames(call, rows, scratch);
        this.valueArena = rows.newArena();
        this.stateArena = rows.newArena();
        this.held = Stream.generate(
                        () -> new Piece(new ValueNumbers(call, rows, scratch), new ValueNumbers(call, rows, scratch)))
                .limit(frames.pieceCount())
                .toList();
        this.nodes = new FrameStates(plain, rows.cancellation(), stateArena);
        forgetValues();
    }

    @Override
    public void evaluate(long first, int count, FlatVector results) {
        long heldRows =
                held.stream().mapToLong(piece -> piece.end - piece.start).sum();
        if (values.size() > 2 * heldRows + MOST_STALE_VALUES) {
            forgetValues();
        }
        if (!onlyCounts) {
            stateArena.close();
            nodes = new FrameStates(plain, rows.cancellation(), stateArena);
            nodes.grow(2 * Batch.CAPACITY);
        }
        Spans[] pieces = frames.of(first, count);
        for (int i = 0; i < count; i++) {
            for (int p = 0; p < pieces.length; p++) {
                held.get(p).moveTo(pieces[p].starts[i], pieces[p].ends[i], i);
            }
            if (onlyCounts) {
                results.setLong(i, present.size());
            }
        }
        if (!onlyCounts) {
            writeFromTree(count, results);
        }
    }

    private void forgetValues() {
        valueArena.close();
        values = new GroupTable(types, rows.cancellation(), valueArena);
        reader = values.newKeyReader(valueArena);
        present = new Multiset(valueArena);
        held.forEach(piece -> piece.start = piece.end);
    }

    private void writeFromTree(int count, FlatVector results) {
        for (int index = 0; index < present.size(); index++) {
            cover(present.get(index), Batch.CAPACITY);
        }
        flush();
        for (int shift = Integer.numberOfTrailingZeros(Batch.CAPACITY) - 1; shift >= 0; shift--) {
            for (int node = Batch.CAPACITY >> shift; node <= (Batch.CAPACITY + count - 1) >> shift; node++) {
                merges.add(node / 2, node);
            }
        }
        merges.apply(nodes, nodes);
        for (int i = 0; i < count; i++) {
            nodes.write(Batch.CAPACITY + i, results, i);
        }
    }

    /** Adds a value to the frames from its arrival up to, but without, the given one. */
    private void cover(int value, int endFrame) {
        int low = Batch.CAPACITY + present.takeArrival(value);
        for (int high = Batch.CAPACITY + endFrame; low < high; low /= 2, high /= 2) {
            if (low % 2 == 1) {
                add(value, low++);
            }
            if (high % 2 == 1) {
                add(value, --high);
            }
        }
    }

    private void add(int value, int node) {
        waitingValues[waiting] = value;
        waitingNodes[waiting++] = node;
        if (waiting == Batch.CAPACITY) {
            flush();
        }
    }

    private void flush() {
        rows.cancellation().check();
        if (waiting > 0) {
            nodes.add(waitingNodes, reader.read(waitingValues, 0, waiting));
            waiting = 0;
        }
    }

    /** One piece of the frame whose values are present. */
    private final class Piece {
        private final ValueNumbers atStart;
        private final ValueNumbers atEnd;
        private long start;
        private long end;

        Piece(ValueNumbers atStart, ValueNumbers atEnd) {
            this.atStart = atStart;
            this.atEnd = atEnd;
        }

        void moveTo(long newStart, long newEnd, int frame) {
            change(atEnd, Math.max(end, newStart), newEnd, true, frame);
            change(atStart, newStart, Math.min(start, newEnd), true, frame);
            change(atStart, start, Math.min(newStart, end), false, frame);
            change(atEnd, Math.max(newEnd, start), end, false, frame);
            start = newStart;
            end = newEnd;
        }

        private void change(ValueNumbers numbers, long from, long to, boolean enters, int frame) {
            for (long row = from; row < to; row++) {
                if (row % Batch.CAPACITY == 0) {
                    rows.cancellation().check();
                }
                int value = numbers.of(row, values);
                if (value == ValueNumbers.SKIPPED) {
                    continue;
                }
                if (enters) {
                    present.add(value, frame);
                } else if (present.remove(value) && !onlyCounts) {
                    cover(value, frame);
                }
            }
        }
    }
}
