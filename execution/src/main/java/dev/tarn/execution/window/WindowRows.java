package dev.tarn.execution.window;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import dev.tarn.execution.sort.SortedRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A window's sorted input, and what its workers share about it. Each part is worked out when it is first asked for. */
final class WindowRows implements AutoCloseable {
    private final SortedRows rows;
    private final List<SortKey> keys;

    private final QueryContext context;
    private final List<Arena> arenas = new ArrayList<>();
    private final Map<Integer, Marks> starts = new HashMap<>();
    private final Map<Expression, Marks> nonNulls = new HashMap<>();
    private final Map<WindowCall, StateTree> trees = new HashMap<>();

    WindowRows(PlanNode.Window node, SortedRows rows, QueryContext context) {
        this.rows = rows;
        this.keys = node.keys();

        this.context = context;
    }

    long count() {
        return rows.rowCount();
    }

    SortKey key(int index) {
        return keys.get(index);
    }

    Cancellation cancellation() {
        return context.cancellation();
    }

    RowCursor newCursor(Arena scratch) {
        return new RowCursor(rows, scratch);
    }

    ValueCursor newCursor(Expression operand, Arena scratch) {
        return new ValueCursor(operand, rows, scratch);
    }

    /** An arena that its user may close and fill again at will, and that is closed for good with these rows. */
    synchronized Arena newArena() {
        Arena arena = new Arena(context.memory());
        arenas.add(arena);
        return arena;
    }

    /** The first row of each stretch that agrees on this many keys. */
    synchronized Marks starts(int keyCount) {
        Marks known = starts.get(keyCount);
        if (known == null) {
            Marks earlier = keyCount == 0 ? null : starts(keyCount - 1);
            known = mark(scratch -> earlier == null
                    ? (first, count) -> first == 0 ? 1 : 0
                    : new KeyChanges(earlier, keys.get(keyCount - 1).column(), this, scratch));
            starts.put(keyCount, known);
        }
        return known;
    }

    synchronized Marks nonNulls(Expression operand) {
        return nonNulls.computeIfAbsent(
                operand,
                unseen -> mark(scratch -> {
                    ValueCursor values = newCursor(operand, scratch);
                    return values::nonNulls;
                }));
    }

    synchronized StateTree tree(WindowCall call) {
        return trees.computeIfAbsent(call, unseen -> new StateTree(call, this, newArena()));
    }

    @Override
    public synchronized void close() {
        arenas.forEach(Arena::close);
    }

    private Marks mark(Function<Arena, Marks.Marker> markers) {
        return new Marks(count(), markers, context, newArena());
    }
}
