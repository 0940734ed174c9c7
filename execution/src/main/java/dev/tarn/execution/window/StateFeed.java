package dev.tarn.execution.window;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.aggregate.FrameStates;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.WindowCall;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An aggregate's states, and the stretches of rows that wait to be added to them a batch at a time. */
final class StateFeed {
    private final AggregateCall aggregate;
    private final List<Expression> operands;
    private final List<Type> types;
    private final Cancellation cancellation;
    private final Arena stateArena;
    private final RowCursor cursor;
    private final Vector[] vectors;
    private final int[] slots = new int[Batch.CAPACITY];
    private final int[] targets = new int[Batch.CAPACITY];
    private int waiting;
    private FrameStates states;
    private int stateCount;

    StateFeed(WindowCall call, WindowRows rows, Arena scratch) {
        int arity = call.arguments().size();
        this.aggregate = new AggregateCall(
                call.function(),
                IntStream.range(0, arity).boxed().toList(),
                call.distinct(),
                call.filter().isPresent() ? OptionalInt.of(arity) : OptionalInt.empty(),
                call.type());
        this.operands =
                Stream.concat(call.arguments().stream(), call.filter().stream()).toList();
        this.types = operands.stream().map(Expression::type).toList();
        this.cancellation = rows.cancellation();
        this.stateArena = rows.newArena();
        this.cursor = rows.newCursor(scratch);
        this.vectors = operands.stream()
                .map(operand -> operand instanceof Literal literal
                        ? ConstantVector.of(literal.type(), literal.value(), scratch)
                        : new FlatVector(operand.type(), scratch))
                .toArray(Vector[]::new);
        this.states = new FrameStates(aggregate, types, cancellation, stateArena);
    }

    /** Drops all states, and frees their memory. */
    void clear() {
        stateArena.close();
        states = new FrameStates(aggregate, types, cancellation, stateArena);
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
            for (int i = 0; i < vectors.length; i++) {
                if (operands.get(i) instanceof ColumnRef column) {
                    Vectors.gather(
                            cursor.column(column.index()),
                            slots,
                            waiting,
                            vectors[i].values().reset(waiting),
                            0);
                }
            }
            states.add(targets, new Batch(waiting, vectors));
            waiting = 0;
        }
        return states;
    }
}
