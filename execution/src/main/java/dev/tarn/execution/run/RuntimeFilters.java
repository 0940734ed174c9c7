package dev.tarn.execution.run;

import dev.tarn.core.domain.Domain;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.scan.RuntimeFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** The runtime filters on a node's output, on their way down to the scans. */
record RuntimeFilters(List<RuntimeFilter> filters) {
    static final RuntimeFilters NONE = new RuntimeFilters(List.of());
    /** What a mapping gives for a column that the input does not have. */
    static final int LOST = -1;

    RuntimeFilters with(int column, Supplier<Domain> domain) {
        List<RuntimeFilter> more = new ArrayList<>(filters);
        more.add(new RuntimeFilter(column, domain));
        return new RuntimeFilters(more);
    }

    /** The filters on an input, given the input column that each output column repeats. */
    RuntimeFilters through(IntUnaryOperator mapping) {
        return new RuntimeFilters(filters.stream()
                .map(filter -> new RuntimeFilter(mapping.applyAsInt(filter.column()), filter.domain()))
                .filter(filter -> filter.column() != LOST)
                .toList());
    }

    /** The input column whose values an expression repeats. Integers of all widths are held alike. */
    static int columnOf(Expression expression) {
        if (expression instanceof Expression.Cast cast
                && cast.type().isInteger()
                && cast.value().type().isInteger()
                && cast.type().maxInteger() >= cast.value().type().maxInteger()) {
            return columnOf(cast.value());
        }
        return expression instanceof Expression.ColumnRef column ? column.index() : LOST;
    }
}
