package dev.tarn.execution.expression;

import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.function.SlotTests;
import dev.tarn.execution.function.kernel.Selector;
import dev.tarn.execution.function.kernel.SlotTest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What comparisons with literals ask of a 64-bit column: that its {@link SlotTests#rank} is in a closed range. */
record Bounds(ColumnRef column, long low, long high) {
    /** Null if the condition is not such a comparison, or no value meets it. */
    static @Nullable Bounds of(Expression condition) {
        if (!(condition instanceof Compare compare
                && compare.left() instanceof ColumnRef column
                && compare.right() instanceof Literal literal
                && literal.value() != null
                && column.type().layout().width() == Long.BYTES)) {
            return null;
        }
        long rank = SlotTests.rank(literal.value());
        return switch (compare.comparison()) {
            case LESS -> rank == Long.MIN_VALUE ? null : new Bounds(column, Long.MIN_VALUE, rank - 1);
            case LESS_OR_EQUAL -> new Bounds(column, Long.MIN_VALUE, rank);
            case GREATER -> rank == Long.MAX_VALUE ? null : new Bounds(column, rank + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> new Bounds(column, rank, Long.MAX_VALUE);
            case EQUAL -> new Bounds(column, rank, rank);
            case NOT_EQUAL, IDENTICAL -> null;
        };
    }

    /** Both as one range, or null if they are not one. */
    @Nullable
    Bounds and(@Nullable Bounds other) {
        return other != null && column.equals(other.column) && low <= other.high && other.low <= high
                ? new Bounds(column, Math.max(low, other.low), Math.min(high, other.high))
                : null;
    }

    Filter toFilter(boolean wanted) {
        SlotTest test = SlotTests.between(column.type().layout(), low, high);
        return new Filters.Tested(new Selector(test, wanted), List.of(new ColumnNode(column.index())));
    }
}
