package dev.tarn.execution.window;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import dev.tarn.execution.sort.SortedRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** A window's sorted input, and what its workers share about it. Each part is worked out when it is first asked for. */
final class WindowRows implements AutoCloseable {
    private final SortedRows rows;
    private final List<SortKey> keys;
    private final List<Type> types;
    private final QueryContext context;
    private final List<Arena> arenas = new ArrayList<>();
    private final Map<Integer, Marks> starts = new HashMap<>();
    private final Map<Expression, Marks> nonNulls = new HashMap<>();
    private final Map<WindowCall, StateTree> trees = new HashMap<>();

    WindowRows(PlanNode.Window node, SortedRows rows, QueryContext context) {
        this.rows = rows;
        this.keys = node.keys();
        this.types = node.input().types();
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
            known = mark(
                    keyCount == 0 ? scratch -> row -> row == 0 : changes(starts(keyCount - 1), keys.get(keyCount - 1)));
            starts.put(keyCount, known);
        }
        return known;
    }

    synchronized Marks nonNulls(Expression operand) {
        return nonNulls.computeIfAbsent(
                operand,
                unseen -> mark(scratch -> {
                    ValueCursor values = newCursor(operand, scratch);
                    return row -> !values.at(row).isNull();
                }));
    }

    synchronized StateTree tree(WindowCall call) {
        return trees.computeIfAbsent(call, unseen -> new StateTree(call, this, newArena()));
    }

    @Override
    public synchronized void close() {
        arenas.forEach(Arena::close);
    }

    private Function<Arena, LongPredicate> changes(Marks earlierKeys, SortKey next) {
        Expression key = new ColumnRef(next.column(), types.get(next.column()));
        return scratch -> {
            ValueCursor previous = newCursor(key, scratch);
            ValueCursor current = newCursor(key, scratch);
            return row -> earlierKeys.has(row) || current.at(row).isDistinctFrom(previous.at(row - 1));
        };
    }

    private Marks mark(Function<Arena, LongPredicate> tests) {
        return new Marks(count(), tests, context, newArena());
    }
}
