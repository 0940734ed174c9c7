package dev.tarn.execution.aggregate;

import dev.tarn.core.type.Type;
import dev.tarn.execution.plan.AggregateCall;
import java.util.List;

/** What an aggregation computes from rows of some types: the key columns, and then the calls. */
record Grouping(List<Type> inputTypes, List<Integer> keys, List<AggregateCall> calls) {
    List<Type> keyTypes() {
        return keys.stream().map(inputTypes::get).toList();
    }

    int[] keyColumns() {
        return keys.stream().mapToInt(Integer::intValue).toArray();
    }
}
