package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.function.Signature;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import dev.tarn.execution.window.WindowFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * All of a call with OVER but its expressions, which are operands in this order: the arguments, the condition of FILTER,
 * PARTITION BY, ORDER BY and the frame's offsets.
 *
 * @param order the directions of ORDER BY, whose keys are numbered from 0
 * @param frame without its offsets
 */
record WindowShape(
        String function,
        int argumentCount,
        boolean distinct,
        boolean filtered,
        boolean ignoreNulls,
        int partitionCount,
        List<SortKey> order,
        Frame frame) {

    /** The operands that are PARTITION BY and then ORDER BY. */
    List<Operand> keys(List<Operand> operands) {
        return operands.subList(firstKey(), firstKey() + partitionCount + order.size());
    }

    /** Checks the types. The call's expressions are yet to be made into columns. */
    WindowCall bind(List<Operand> operands, int partitionKeys, int peerKeys) {
        List<Operand> arguments = operands.subList(0, argumentCount);
        Signature signature = WindowFunction.named(function)
                .map(own -> signature(own, arguments))
                .orElseGet(() -> Calls.aggregate(function, arguments));
        return new WindowCall(
                function,
                Operand.as(arguments, signature.argumentTypes()),
                distinct && !function.equals("min") && !function.equals("max"),
                filtered ? Optional.of(Logic.condition(operands.get(argumentCount))) : Optional.empty(),
                ignoreNulls,
                partitionKeys,
                peerKeys,
                new Frame(
                        frame.unit(),
                        bound(frame.start(), operands, firstKey() + partitionCount + order.size()),
                        bound(frame.end(), operands, operands.size() - 1),
                        frame.exclusion()),
                signature.returnType());
    }

    private int firstKey() {
        return argumentCount + (filtered ? 1 : 0);
    }

    private static Signature signature(WindowFunction function, List<Operand> arguments) {
        if (!function.picksValue()) {
            boolean isShare = function == WindowFunction.PERCENT_RANK || function == WindowFunction.CUME_DIST;
            return new Signature(
                    arguments.stream()
                            .map(count -> whole(count, "The argument of ntile"))
                            .toList(),
                    isShare ? Type.DOUBLE : Type.BIGINT);
        }
        Type type = Operand.commonTypeOrText(
                arguments.size() > 2 ? List.of(arguments.get(0), arguments.get(2)) : arguments.subList(0, 1));
        List<Type> types = new ArrayList<>(Collections.nCopies(arguments.size(), type));
        if (arguments.size() > 1) {
            types.set(1, whole(arguments.get(1), "The second argument of " + function.sqlName()));
        }
        return new Signature(types, type);
    }

    private Frame.Bound bound(Frame.Bound bound, List<Operand> operands, int offsetIndex) {
        if (!bound.edge().hasOffset()) {
            return bound;
        }
        Operand offset = operands.get(offsetIndex);
        if (frame.unit() != Frame.Unit.RANGE) {
            return new Frame.Bound(bound.edge(), List.of(offset.as(whole(offset, "The offset of " + frame.unit()))));
        }
        Operand key = rangeKey(operands.get(firstKey() + partitionCount), offset);
        boolean adds = (bound.edge() == Frame.Edge.FOLLOWING) != order.get(0).descending();
        Operand moved = Calls.call(adds ? "add" : "subtract", List.of(key, offset));
        Type common = Operand.commonTypeOrText(List.of(key, moved));
        Expression distance = offset.type() == null ? offset.as(Type.BIGINT) : offset.expression();
        return new Frame.Bound(bound.edge(), List.of(distance, key.as(common), new Try(moved.as(common))));
    }

    /** The key in a type that the offset can move. */
    private static Operand rangeKey(Operand key, Operand offset) {
        Type type = Objects.requireNonNullElse(key.type(), Type.BIGINT);
        Type distance = Objects.requireNonNullElse(offset.type(), Type.BIGINT);
        boolean inDays = distance.kind() == Kind.INTERVAL_DAY_SECOND;
        boolean fits = switch (type.kind()) {
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> inDays || distance.kind() == Kind.INTERVAL_YEAR_MONTH;
            case INTERVAL_DAY_SECOND, INTERVAL_YEAR_MONTH -> distance.equals(type);
            default -> type.isNumeric() && distance.isNumeric();
        };
        if (!fits) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "RANGE cannot move a key of type " + type + " by an offset of type " + distance
                            + ". A number takes a number, and a date or timestamp an INTERVAL");
        }
        return Operand.of(key.as(type.kind() == Kind.DATE && inDays ? Type.TIMESTAMP : type));
    }

    private static Type whole(Operand operand, String what) {
        Type type = operand.type();
        if (type != null && !type.isInteger()) {
            throw new TarnException(ErrorCode.TYPE_MISMATCH, what + " must be an integer, not " + type);
        }
        return Type.BIGINT;
    }
}
