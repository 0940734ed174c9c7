package dev.tarn.execution.plan;

import dev.tarn.core.type.Type;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;

/**
 * One aggregate of a query.
 *
 * @param arguments input columns, of the types that the resolved signature asks for; none for {@code count(*)}
 * @param filter the BOOLEAN input column of a FILTER clause
 */
public record AggregateCall(String function, List<Integer> arguments, boolean distinct, OptionalInt filter, Type type) {

    /** The same call over columns that have moved. */
    public AggregateCall remap(IntUnaryOperator newIndex) {
        return new AggregateCall(
                function,
                arguments.stream().map(newIndex::applyAsInt).toList(),
                distinct,
                filter.stream().map(newIndex).findFirst(),
                type);
    }
}
