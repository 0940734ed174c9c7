package dev.tarn.execution.plan;

import dev.tarn.execution.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of its partition that a window function sees from the current row. */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    /** What a window has if it names no frame. */
    public static final Frame DEFAULT = new Frame(
            Unit.RANGE,
            new Bound(Edge.UNBOUNDED_PRECEDING, List.of()),
            new Bound(Edge.CURRENT_ROW, List.of()),
            Exclusion.NO_OTHERS);

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** In the order of the rows. */
    public enum Edge {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING;

        public boolean hasOffset() {
            return this == PRECEDING || this == FOLLOWING;
        }
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /**
     * One end of a frame.
     *
     * @param operands none, or the offset. In a RANGE two more follow it, of one type: the sort key, and that key moved
     *     by the offset, which is NULL where it overflows
     */
    public record Bound(Edge edge, List<Expression> operands) {
        public Expression offset() {
            return operands.get(0);
        }

        public Expression key() {
            return operands.get(1);
        }

        public Expression movedKey() {
            return operands.get(2);
        }

        private Bound map(UnaryOperator<Expression> mapping) {
            return new Bound(edge, operands.stream().map(mapping).toList());
        }
    }

    Frame map(UnaryOperator<Expression> mapping) {
        return new Frame(unit, start.map(mapping), end.map(mapping), exclusion);
    }
}
